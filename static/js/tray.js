// The tray opens when something is swapped into it. Escape, the scrim and Back close it.

const tray = document.getElementById("tray");
if (!tray) return;

const body = document.getElementById("tray-body");
const wide = matchMedia("(width >= 70rem)");
let opener = []; // where the focus goes back to
let trail = []; // where it is now
let goingBack = false;
let interrupted; // the tray to come back to after a question

// On a phone the tray covers the page, so the keyboard stays within it.
function shield() {
  for (const part of document.querySelectorAll("body > :is(header, main, section, .skip)")) {
    part.inert = tray.open && !wide.matches;
  }
}

// A control, then what stands around it, nearest first: a swap may take any of them away.
function surroundings(control) {
  const places = [];
  for (let place = control; place && place !== document.body; place = place.parentElement) {
    places.push(place);
    if (place.matches("li") && place.previousElementSibling) places.push(place.previousElementSibling);
  }
  return places;
}

function focusOn(element) {
  element?.focus({ preventScroll: true });
  return element === document.activeElement;
}

// Never onto another move, which a second Enter would make, nor into a field, which raises a keyboard.
function focusNear([control, ...around]) {
  const present = (place) => (place?.isConnected ? place : document.getElementById(place?.id));
  if (focusOn(present(control))) return;
  for (const place of [...around.map(present), document.getElementById("main")].filter(Boolean)) {
    if ([...place.querySelectorAll("a[href], button[hx-get]")].some(focusOn)) return;
    if (!place.matches("main, li")) continue;
    place.tabIndex = -1;
    if (focusOn(place)) return;
  }
}

// data-lands: what the tray is about, such as an open consequence, if it has no obvious button.
function focusTray() {
  ["[autofocus]", "[data-lands]", "#tray-title"].some((selector) => focusOn(body.querySelector(selector)));
}

// The control that had the focus is gone, as Resist is after a save.
function recoverFocus() {
  if (!trail.length || trail[0].isConnected || document.activeElement !== document.body) return;
  if (tray.open && trail.includes(tray)) focusOn(body.querySelector("[data-lands]")) || focusOn(body.querySelector("#tray-title"));
  else focusNear(trail);
}

function rememberInHistory() {
  if (tray.open && !goingBack && !history.state?.tray) history.pushState({ tray: true }, "");
}

function close() {
  if (!tray.open) return;
  const focused = document.activeElement;
  const elsewhere = focused !== document.body && !tray.contains(focused);
  if (!elsewhere) focused.blur(); // saves its text
  tray.close();
  body.replaceChildren();
  shield();
  focusNear(elsewhere ? surroundings(focused) : opener);
  if (history.state?.tray && !goingBack) {
    goingBack = true;
    history.back();
  }
}

document.addEventListener("htmx:beforeSend", ({ detail: { elt } }) => {
  // Safari gives no focus to a button that is tapped.
  const from = document.activeElement === document.body ? elt : document.activeElement;
  if (!tray.contains(elt) && !tray.contains(from)) opener = surroundings(from);
});
document.addEventListener("focusin", ({ target }) => (trail = surroundings(target)));

body.addEventListener("htmx:beforeSwap", () => {
  const { live, interrupts } = body.firstElementChild?.dataset ?? {};
  if (interrupts === undefined) interrupted = live;
});

body.addEventListener("htmx:afterSwap", ({ target, detail }) => {
  if (target !== body) return;
  if (detail.requestConfig.verb === "get") body.firstElementChild.dataset.live ??= detail.pathInfo.finalRequestPath;
  tray.show();
  tray.scrollTop = 0;
  shield();
  rememberInHistory();
  focusTray();
});

document.addEventListener("click", ({ target }) => target.closest("[data-close]") && close());
document.addEventListener("keydown", ({ key }) => key === "Escape" && close());
document.addEventListener("scarbook:moved", ({ detail: { element, answered } }) => {
  if (answered || !element.matches("[data-closes]") || !tray.contains(element)) return;
  const onACard = interrupted?.includes("/cards/") && body.querySelector("[data-interrupts]");
  if (onACard) htmx.ajax("GET", interrupted, { source: body, target: body });
  else close();
});
document.addEventListener("scarbook:gone", () => {
  const fields = [...body.querySelectorAll("input[data-edit]:not([type=checkbox]), textarea")];
  if (fields.every((field) => field.value === field.defaultValue)) close();
});
document.addEventListener("scarbook:redrawn", () => {
  shield();
  recoverFocus();
});
document.addEventListener("htmx:afterSettle", recoverFocus);
addEventListener("popstate", () => {
  const ours = goingBack;
  goingBack = false;
  if (ours) rememberInHistory();
  else close();
});
wide.addEventListener("change", shield);

// A link in the tray takes the tray's place in history, and so does a reload.
tray.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([target], [download])");
  if (!link || event.ctrlKey || event.metaKey || !history.state?.tray) return;
  event.preventDefault();
  location.replace(link.href);
});
if (history.state?.tray) {
  goingBack = true;
  history.back();
}
