// Offers to mark the words that are selected in a room.

import { byId, listen, on } from "./events.js";

// The page adds and drops spaces and direction marks, so neither we nor the server count them.
const COUNTED = /[^\0- \u202a-\u202e\u2066-\u2069]/gu;
const LINGERS = 400; // a finger on the bar may clear the selection before its tap lands
let withdrawing;

/** Count the author's characters up to a point, which may lie outside the text. */
function countTo(words, node, offset) {
  const range = new Range();
  range.selectNodeContents(words);
  const side = range.comparePoint(node, offset);
  if (side < 0) return 0;
  if (side === 0) range.setEnd(node, offset);
  const before = range.cloneContents();
  for (const aside of before.querySelectorAll("[data-aside]")) aside.remove();
  return before.textContent.match(COUNTED)?.length ?? 0;
}

function selectedIn(words) {
  const selection = getSelection();
  const range = !selection.isCollapsed && selection.getRangeAt(0);
  if (!range || !words.contains(selection.anchorNode)) return null;
  const skipped = countTo(words, range.startContainer, range.startOffset);
  const length = countTo(words, range.endContainer, range.endOffset) - skipped;
  return length ? { range, skipped, length } : null;
}

function offerMarks() {
  const bar = byId("marking");
  if (!bar) return;
  const words = bar.closest(".room").querySelector(".words");
  const selected = selectedIn(words);
  clearTimeout(withdrawing);
  if (!selected) {
    withdrawing = setTimeout(() => {
      bar.hidden ||= !bar.contains(document.activeElement);
    }, LINGERS);
    return;
  }
  const { range, skipped, length } = selected;
  bar.querySelector("[name=skipped]").value = skipped;
  bar.querySelector("[name=length]").value = length;
  bar.querySelector("[value=room]").hidden = !skipped;
  const hasMark = [...words.querySelectorAll(".tap")].some((tap) => range.intersectsNode(tap));
  bar.querySelector("[value=nothing]").hidden = !hasMark;
  // A phone puts its own menu and handles beside the selection, so the bar takes the far edge.
  bar.classList.toggle("above", range.getBoundingClientRect().bottom > innerHeight * 0.55);
  bar.hidden = false;
}

listen("selectionchange", offerMarks);
on("redrawn", offerMarks);
listen("mousedown", (event) => event.target.closest("#marking") && event.preventDefault());
on("moved", ({ element }) => {
  if (element?.id !== "marking") return;
  getSelection().removeAllRanges();
  element.hidden = true;
});

// A drag that begins and ends on one mark selects its words, and is no tap.
listen(
  "click",
  (event) => {
    const tap = event.detail && event.target.closest(".room .tap");
    const { isCollapsed, anchorNode, focusNode } = getSelection();
    if (!tap || isCollapsed || !tap.contains(anchorNode) || !tap.contains(focusNode)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);
