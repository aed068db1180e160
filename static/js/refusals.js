// A refusal appears beside the field that caused it. Nothing is swapped, so the input stays.

const alert = document.getElementById("alert");
let fading;

// The server's own explanation, if it gave one, and then the page's advice.
function read(body, advice, otherwise) {
  try {
    const refusal = JSON.parse(body);
    return advice ? { message: `${refusal.message} ${advice}` } : refusal;
  } catch {
    return { message: otherwise ?? alert.dataset.unsent };
  }
}

function clear(element) {
  const scope = element.closest("form") ?? element;
  for (const control of [scope, ...scope.querySelectorAll("[aria-invalid]")]) {
    document.getElementById(control.getAttribute("aria-errormessage"))?.remove();
    control.removeAttribute("aria-invalid");
    control.removeAttribute("aria-errormessage");
  }
}

function showBeside(control, message) {
  const note = Object.assign(document.createElement("p"), { className: "refusal", role: "alert" });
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

document.addEventListener("scarbook:sending", ({ detail: { element } }) => {
  alert.hidden = true;
  clear(element);
});

document.addEventListener("scarbook:refused", ({ detail: { element, body, message, advice } }) => {
  const refusal = read(body, advice, message);
  const named = element.closest("form")?.querySelector(`[name="${refusal.field}"]:not([type=hidden])`);
  const control = element.matches("[data-edit]") ? element : named;
  clear(element);
  if (control?.checkVisibility?.() ?? control?.offsetParent) return showBeside(control, refusal.message);
  alert.textContent = refusal.message;
  alert.hidden = false;
  clearTimeout(fading);
  // Whether a move was made at all is too important to fade.
  if (refusal.field !== undefined) fading = setTimeout(() => (alert.hidden = true), 8000);
});

alert?.addEventListener("click", () => (alert.hidden = true));
