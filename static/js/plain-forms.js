// Sends a plain form once. A second tap would replace the request, and lose the first's answer.

import { listen } from "./events.js";

const PATIENCE = 20_000;
let submitted = null;

function allowAnother() {
  submitted?.classList.remove("htmx-request");
  submitted = null;
}

listen("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (submitted === form) return event.preventDefault();
  submitted = form;
  form.classList.add("htmx-request");
  setTimeout(() => submitted === form && allowAnother(), PATIENCE);
});
addEventListener("pageshow", allowAnother);
