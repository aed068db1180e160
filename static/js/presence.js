// Lights the dot of each member whose page is open.

import { listen, on } from "./events.js";

let here = [];

function showWhoIsHere() {
  for (const dot of document.querySelectorAll("[data-presence]")) {
    dot.classList.toggle("here", here.includes(Number(dot.dataset.presence)));
  }
}

function note(members) {
  here = members;
  showWhoIsHere();
}

on("heard", (message) => note(message.here));
on("disconnected", () => note([]));
on("redrawn", showWhoIsHere);
listen("htmx:afterSettle", showWhoIsHere);
