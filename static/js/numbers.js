// Lets a typed number replace the one that is there, until the person places the caret themselves.
// WebKit puts the caret back after the click, and a live update can, so it is selected again.

import { listen, on } from "./events.js";

export const isNumber = (field) => field.matches("[data-tally], [inputmode=numeric]");

let whole = null;
let focusedAtPress = null;

export function offerWhole(field) {
  whole = field;
  field.select();
}

const selectAgain = () => whole && whole === document.activeElement && whole.select();
function letGo() {
  whole = null;
}

listen("focusin", ({ target }) => (isNumber(target) ? offerWhole(target) : letGo()));
listen("pointerdown", () => {
  focusedAtPress = document.activeElement;
});
listen("click", () => (focusedAtPress === whole ? letGo() : setTimeout(selectAgain)));
listen("keydown", ({ key }) => (/^(Arrow|Home|End)/.test(key) ? letGo() : selectAgain()));
listen("input", letGo, true);
on("redrawn", selectAgain);
