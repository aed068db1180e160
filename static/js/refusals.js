// Shows a refusal beside the field that caused it. Nothing is swapped, so the input stays.

import { byId } from "./events.js";

export const alert = byId("alert");
let fading;

function clearRefusal(element) {
  const scope = element.closest("form") ?? element;
  for (const control of [scope, ...scope.querySelectorAll("[aria-invalid]")]) {
    byId(control.getAttribute("aria-errormessage"))?.remove();
    control.removeAttribute("aria-invalid");
    control.removeAttribute("aria-errormessage");
  }
}

function showBeside(control, message) {
  const note = Object.assign(document.createElement("p"), { className: "refusal" });
  note.setAttribute("role", "alert");
  note.id = `refusal-${control.id || control.name}`;
  note.textContent = message;
  note.dataset.local = "";
  control.setAttribute("aria-invalid", "true");
  control.setAttribute("aria-errormessage", note.id);
  control.closest("details")?.setAttribute("open", "");
  const block = ["header", ".numbers, .row, .chips, .write-in, h1", "label"]
    .map((selector) => control.closest(selector))
    .find(Boolean);
  (block ?? control).after(note);
  note.scrollIntoView({ block: "nearest" });
}

export function showRefusal(element, { message = alert?.dataset.unanswered, field }) {
  const named = element.closest("form")?.querySelector(`[name="${field}"]:not([type=hidden])`);
  const control = element.matches("[data-edit]") ? element : named;
  clearRefusal(element);
  if (control?.checkVisibility?.() ?? control?.offsetParent) return showBeside(control, message);
  showAlert(message);
}

export function showAlert(message) {
  if (!alert) return;
  alert.textContent = message;
  alert.hidden = false;
  clearTimeout(fading);
  fading = setTimeout(() => alert.toggleAttribute("hidden", true), 8000);
}

export function beginAnew(element) {
  if (alert) alert.hidden = true;
  clearRefusal(element);
}

alert?.addEventListener("click", () => alert.toggleAttribute("hidden", true));
