// Zooms a PDF's page, and keeps its zoom and its scroll while its boxes change.

import { byId, listen, on } from "./events.js";

const ZOOMS = [0.5, 0.75, 1, 1.5, 2, 3, 4, 6];
let zoom = 1;
let view = {}; // the page that was last shown, and how far it was scrolled

function fit(leaf) {
  document.documentElement.style.setProperty("--zoom", zoom);
  // The browser then fetches the sharper picture, if it needs that.
  leaf.querySelector("img").sizes = `${Math.round(leaf.clientWidth * zoom)}px`;
}

/** Zoom about the middle of what is in view. */
function zoomBy(steps) {
  const leaf = byId("leaf");
  const before = zoom;
  zoom = ZOOMS[ZOOMS.indexOf(zoom) + steps] ?? zoom;
  const { scrollLeft, scrollTop, clientWidth, clientHeight } = leaf;
  const middle = Math.min(clientWidth, clientWidth * before) / 2;
  fit(leaf);
  leaf.scrollLeft = ((scrollLeft + middle) * zoom) / before - clientWidth / 2;
  leaf.scrollTop = ((scrollTop + clientHeight / 2) * zoom) / before - clientHeight / 2;
}

function showCurrentBox(leaf) {
  const box = leaf.querySelector(".current")?.getBoundingClientRect();
  const frame = leaf.getBoundingClientRect();
  if (!box) return;
  if (box.top < frame.top || box.top > frame.bottom - 40)
    leaf.scrollTop += box.top - frame.top - 20;
  if (box.left < frame.left || box.left > frame.right - 40)
    leaf.scrollLeft += box.left - frame.left - 20;
}

function settle() {
  const leaf = byId("leaf");
  if (!leaf || view.leaf === leaf) return;
  const isSamePage = view.page === leaf.dataset.leaf;
  // A phone would show a whole page too small to read.
  if (!view.page && leaf.clientWidth < 500 && leaf.querySelector(".current")) zoom = 2;
  fit(leaf);
  if (isSamePage) leaf.scrollTo(view.left, view.top);
  showCurrentBox(leaf);
  view = { leaf, page: leaf.dataset.leaf, left: leaf.scrollLeft, top: leaf.scrollTop };
}

listen("click", ({ target }) => {
  const button = target.closest("[data-zooms]");
  if (button) zoomBy(Number(button.dataset.zooms));
});
listen(
  "scroll",
  ({ target }) => {
    if (target === view.leaf)
      Object.assign(view, { left: target.scrollLeft, top: target.scrollTop });
  },
  true,
);
listen("htmx:afterSwap", settle);
on("redrawn", settle);
