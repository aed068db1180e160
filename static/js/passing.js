// Shows a form with data-shares on the GMs' pages while it is open, and takes their word for it.
// `campaigns/live/passing.py` is the server's half.

import { byId, listen, on } from "./events.js";
import { refreshTray, told } from "./following.js";
import { send } from "./socket.js";
import { fingerLifted } from "./taps.js";

const tray = byId("tray");
const NOTHING = "{}";
const shownPassing = new WeakMap(); // element -> its HTML
let shared = NOTHING;
let passing = {};
let sharing;

const sharedForm = () => (tray?.open ? tray.querySelector("[data-shares]") : null);

function share() {
  const form = document.hidden ? null : sharedForm();
  const words = form?.elements.words.value.slice(0, 120);
  const now = JSON.stringify({ shares: form?.dataset.shares, words });
  if (now !== shared && send(now)) shared = now;
}

// It counts once the tray shows it, so that a roll stands on what its player saw.
function takeGmsWord(choices) {
  const form = sharedForm();
  if (!form) return;
  told.set(form, { ...told.get(form), ...choices });
  for (const name of Object.keys(choices)) {
    const unset = [...form.elements].find((each) => each.name === name && !each.value);
    if (unset) unset.checked = true;
  }
  refreshTray();
}

async function showPassing() {
  await fingerLifted();
  for (const place of document.querySelectorAll("[data-passing]")) {
    const html = passing[place.dataset.passing] ?? "";
    if (html === (shownPassing.get(place) ?? "")) continue;
    shownPassing.set(place, html);
    Idiomorph.morph(place, html.trim(), { morphStyle: "innerHTML" });
  }
}

if (tray && document.body.dataset.socket) {
  const changes = { subtree: true, childList: true, attributeFilter: ["open", "data-shares"] };
  new MutationObserver(share).observe(tray, changes);
  listen("visibilitychange", share);
  tray.addEventListener("input", ({ target }) => {
    if (target.name === "against") told.delete(target.form);
    clearTimeout(sharing);
    sharing = setTimeout(share, 700);
  });
  listen("click", ({ target }) => {
    const button = target.closest("[data-tells]");
    if (!button) return;
    const { passing: key } = button.closest("[data-passing]").dataset;
    send(JSON.stringify({ tells: { key, name: button.name, value: button.value } }));
  });
  on("redrawn", showPassing);
  on("heard", (message) => {
    passing = message.passing ?? {};
    showPassing();
    if (message.told) takeGmsWord(message.told);
    share();
  });
  on("disconnected", () => {
    shared = NOTHING;
    passing = {};
    showPassing();
  });
}
