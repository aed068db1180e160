// Shows what waits in the outbox: a mark on the control where it was made, and a banner.

import { shorten, writeParts } from "./describing.js";
import { byId, on } from "./events.js";
import * as outbox from "./outbox.js";

const NOTICEABLE = 500; // an answer that comes sooner needs no mark

// Finding a control again, after a morph or a reload ----------------------------------------------

const addressOf = (control) => control.closest("[hx-post]")?.getAttribute("hx-post");

// Without what the control saw, which changes as the page follows the game.
const signatureOf = (control) =>
  ["name", "value", "aria-label", "hx-vals"]
    .map((name) => control.getAttribute(name)?.replace(/"saw_\w+":\[.*?\],?/g, ""))
    .join();

function controlsLike(url, signature) {
  const posts = `[hx-post="${CSS.escape(url)}"]`;
  const controls = document.querySelectorAll(`${posts}, form${posts} button:not([type=button])`);
  return [...controls].filter((each) => signatureOf(each) === signature);
}

/** Describe a control that posts, so that `controlsOf` finds it again. */
export function spotOf(control, url) {
  const signature = signatureOf(control);
  const id = control.getAttribute("id");
  return id ? { id } : { signature, nth: controlsLike(url, signature).indexOf(control) };
}

function controlsOf({ url, spot }) {
  if (!spot) return [...document.querySelectorAll(`[data-edit="${CSS.escape(url)}"]`)];
  const alike = spot.id ? [byId(spot.id)] : controlsLike(url, spot.signature);
  const control = alike[spot.nth] ?? alike[0];
  return control && addressOf(control) === url ? [control] : [];
}

// The marks ---------------------------------------------------------------------------------------

let nextLook;

function markControls() {
  const waiting = outbox.waiting();
  const noticeable = waiting.filter((item) => Math.abs(Date.now() - item.made) >= NOTICEABLE);
  clearTimeout(nextLook);
  if (noticeable.length < waiting.length) nextLook = setTimeout(markControls, NOTICEABLE / 2);
  const counts = new Map();
  for (const control of noticeable.flatMap(controlsOf))
    counts.set(control, (counts.get(control) ?? 0) + 1);
  for (const control of document.querySelectorAll("[data-waiting]")) {
    if (counts.has(control)) continue;
    control.removeAttribute("data-waiting");
    control.removeAttribute("aria-description");
  }
  for (const [control, count] of counts) {
    const times = count > 1 ? `×${count}` : "";
    control.setAttribute("data-waiting", times);
    control.setAttribute("aria-description", `${byId("waiting").dataset.mark} ${times}`.trim());
  }
}

// The banner --------------------------------------------------------------------------------------

function lineOf({ label, typed, choice = "" }) {
  return writeParts(document.createElement("li"), [label, choice || shorten(typed)], ": ");
}

const isAtRisk = () =>
  outbox.isInMemoryOnly() && (outbox.whyStuck() || outbox.setAside().length > 0);

function showBanner() {
  const waiting = outbox.waiting();
  const stuck = outbox.whyStuck() && waiting.length > 0;
  byId("waiting").hidden = !stuck;
  byId("waiting-kept").hidden = outbox.isInMemoryOnly();
  byId("memory-only").hidden = !isAtRisk();
  byId("waiting-list").replaceChildren(...waiting.slice(0, 8).map(lineOf));
  const why = (stuck && outbox.whyStuck().message) || "";
  if (byId("waiting-why").textContent !== why) byId("waiting-why").textContent = why;
}

if (document.body.dataset.member) {
  on("outbox", showBanner);
  on("outbox", markControls);
  on("redrawn", markControls);
  document.addEventListener("htmx:afterSettle", markControls);
  addEventListener("beforeunload", (event) => isAtRisk() && event.preventDefault());
}
