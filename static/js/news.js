// Shows the latest thing that concerns this reader for a moment, unless the card has it.

import { byId, listen, on } from "./events.js";
import { SETTLING } from "./taps.js";

const news = byId("news");
let shown;
let timers = [];

// The notice takes every tap that lands on it. For a moment as it comes and as it goes, a tap
// was meant for something else, and does nothing.
function dismiss() {
  timers.forEach(clearTimeout);
  const toast = news.firstElementChild;
  toast?.classList.add("leaving");
  timers = [setTimeout(() => toast?.remove(), SETTLING)];
}

on("redrawn", () => {
  const toast = news?.firstElementChild;
  if (!toast) return;
  if (document.querySelector(`[data-card="${toast.dataset.entry}"]`)) return toast.remove();
  if (shown === toast) return;
  shown = toast;
  timers.forEach(clearTimeout);
  toast.classList.add("arriving");
  timers = [
    setTimeout(() => toast.classList.remove("arriving"), SETTLING),
    setTimeout(dismiss, toast.querySelector(".harm") ? 8000 : 4000),
  ];
});

news?.addEventListener("click", ({ target }) => target.closest("button, .arriving") || dismiss());

listen("htmx:afterSwap", () => {
  if (document.querySelector("[data-card]")) news?.replaceChildren();
});
