// Highlights a change that someone else made, and counts in the title what waits for this reader.

import { on } from "./events.js";

const WATCHED =
  ".pc, .band, .due, .track, .wound, .traumas, .lines > li, .numbers > label, .xp, .entry";
const FADE = { duration: 1500, easing: "steps(10)" }; // each step is a repaint, on an old phone too
const sent = new WeakMap(); // element -> its HTML as the server last sent it
const title = document.title;
let changed = [];

const within = (root) => (root.querySelectorAll ? [root, ...root.querySelectorAll(WATCHED)] : []);
const watched = (root) => within(root).filter((each) => each.matches(WATCHED));

on("morphing", ({ old, fresh }) => {
  if (!old.matches?.(WATCHED)) return;
  if (sent.has(old) && sent.get(old) !== fresh.outerHTML) changed.push(old);
  sent.set(old, fresh.outerHTML);
});

on("added", ({ node }) => {
  for (const each of watched(node)) sent.set(each, each.outerHTML);
  if (node.matches?.(WATCHED)) changed.push(node);
});

// An animation of its own, since the next morph would take a class away.
function highlight(element) {
  const glow = getComputedStyle(element).getPropertyValue("--glow");
  element.animate(
    { boxShadow: [`inset 0 0 0 100vmax ${glow}`, "inset 0 0 0 100vmax transparent"] },
    FADE,
  );
}

function countWhatWaits() {
  const waiting = document.querySelectorAll("[data-waits]").length;
  document.title = waiting ? `(${waiting}) ${title}` : title;
}

on("redrawn", ({ byOthers }) => {
  if (byOthers && changed.length < 20) changed.forEach(highlight);
  changed = [];
  countWhatWaits();
});

for (const each of document.querySelectorAll(WATCHED)) sent.set(each, each.outerHTML);
countWhatWaits();
