// Marks a control with data-pressed from the moment that a finger, a mouse or a key presses it.
// `:active` cannot do this: phones delay or omit it, and Enter and shortcuts never set it.

import { afterNextFrame, listen } from "./events.js";

const CONTROLS =
  "a[href], button, summary, select, .chip, label:has([type=checkbox], [type=radio], [type=file])";
const TAKES_SPACE = "button, summary, [type=checkbox], [type=radio]";
const AFTERGLOW = 100; // so that the quickest tap is seen too
let pressed = null;

function press({ target }) {
  const control = target.closest?.(CONTROLS) ?? target.closest?.("[type=checkbox], [type=radio]");
  if (control !== pressed) release();
  if (!control || control.matches(":disabled, :has(:disabled)")) return;
  pressed = control;
  control.toggleAttribute("data-pressed", true);
}

function release({ after = 0 } = {}) {
  const control = pressed;
  if (!control) return;
  pressed = null;
  const unmark = () => control !== pressed && control.removeAttribute("data-pressed");
  afterNextFrame(unmark, after);
}

const lift = () => release({ after: AFTERGLOW });

listen("pointerdown", (event) => event.button === 0 && press(event), true);
listen(
  "keydown",
  (event) => event.key === " " && event.target.matches(TAKES_SPACE) && press(event),
  true,
);
for (const name of ["pointerup", "keyup"]) listen(name, lift, true);
for (const name of ["pointercancel", "contextmenu"]) listen(name, () => release(), true);

// Enter, a shortcut and a screen reader only click.
listen(
  "click",
  (event) => {
    press(event);
    lift();
  },
  true,
);
