// The tray opens when something is swapped into it. Escape, the scrim and Back close it.

const tray = document.getElementById("tray");
if (!tray) return;

const body = document.getElementById("tray-body");
const wide = matchMedia("(width >= 70rem)");
let opener;
let goingBack = false;
let interrupted; // the tray to come back to after a question

// On a phone the tray covers the page, so the keyboard stays within it.
function shield() {
  for (const part of document.querySelectorAll("body > :is(header, main, section, a)")) {
    part.inert = tray.open && !wide.matches;
  }
}

function rememberInHistory() {
  if (tray.open && !goingBack && !history.state?.tray) history.pushState({ tray: true }, "");
}

function close() {
  if (!tray.open) return;
  if (tray.contains(document.activeElement)) document.activeElement.blur(); // saves its text
  tray.close();
  body.replaceChildren();
  shield();
  (opener?.isConnected ? opener : document.getElementById(opener?.id))?.focus({ preventScroll: true });
  if (history.state?.tray && !goingBack) {
    goingBack = true;
    history.back();
  }
}

document.addEventListener("htmx:beforeSend", ({ detail: { elt } }) => {
  if (!tray.contains(elt)) opener = elt;
});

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
  (body.querySelector("[autofocus]") ?? tray).focus({ preventScroll: true });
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
document.addEventListener("scarbook:redrawn", ({ detail: { focused } }) => {
  shield();
  if (focused.isConnected || document.activeElement !== document.body) return;
  // The control that had the focus is gone, as Resist is after a save.
  const home = tray.open ? tray : document.getElementById("main");
  home.tabIndex = -1;
  home.focus({ preventScroll: true });
});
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
