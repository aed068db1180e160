// The page itself: the tray, the notices and the keyboard. It repeats no rule.

import { saveTyping } from "./forms.js";
import { on } from "./outbox.js";

const SETTLING = 500; // how long a finger takes to notice that the page has changed

// Taps --------------------------------------------------------------------------------------------
// On a fast network the first tap's answer is already under the finger when the second lands.
let lastTap = { time: -Infinity };
let heldUntil = 0;

/** The page has just changed by itself, so a tap that is on its way was meant for something else. */
function holdTaps() {
  heldUntil = performance.now() + SETTLING;
}

document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("button, a");
    if (!event.detail || !button) return;
    const near = Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y) < 12;
    const doubled =
      near && event.timeStamp - lastTap.time < 350 && !button.matches("[data-repeats]");
    if (doubled || performance.now() < heldUntil) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      lastTap = { time: event.timeStamp, x: event.clientX, y: event.clientY };
    }
  },
  true,
);

// A link, too, shows at once that it was taken.
document.addEventListener("click", ({ target }) => {
  const link = target.closest("a[href^='/']");
  link?.classList.add("htmx-request");
  setTimeout(() => link?.classList.remove("htmx-request"), 2000);
});

// The tray ----------------------------------------------------------------------------------------
// The tray opens when something is swapped into it. Escape, the scrim and Back close it.

const tray = document.getElementById("tray");
const trayBody = document.getElementById("tray-body");
const wide = matchMedia("(min-width: 70rem)");
let opener = []; // where the focus goes back to
let trail = []; // where it is now
let goingBack = false;
let interrupted; // the tray to come back to after a question

// On a phone the tray covers the page, so the keyboard stays within it.
function shield() {
  const parts = "body > :is(header, main, section, .skip, .knocks)";
  for (const part of document.querySelectorAll(parts)) {
    part.inert = tray?.open && !wide.matches;
  }
}

// A control, then what stands around it, nearest first: a swap may take any of them away.
function surroundings(control) {
  const places = [];
  for (let place = control; place && place !== document.body; place = place.parentElement) {
    places.push(place);
    if (place.matches("li") && place.previousElementSibling)
      places.push(place.previousElementSibling);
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
  ["[autofocus]", "[data-lands]", "#tray-title"].some((selector) =>
    focusOn(trayBody.querySelector(selector)),
  );
}

// The control that had the focus is gone, as Resist is after a save.
function recoverFocus() {
  if (!trail.length || trail[0].isConnected || document.activeElement !== document.body) return;
  if (tray?.open && trail.includes(tray))
    focusOn(trayBody.querySelector("[data-lands]")) ||
      focusOn(trayBody.querySelector("#tray-title"));
  else focusNear(trail);
}

function rememberInHistory() {
  if (tray?.open && !goingBack && !history.state?.tray) history.pushState({ tray: true }, "");
}

function close() {
  if (!tray?.open) return;
  const focused = document.activeElement;
  const elsewhere = focused !== document.body && !tray.contains(focused);
  if (!elsewhere) focused.blur(); // saves its text
  tray.close();
  trayBody.replaceChildren();
  shield();
  focusNear(elsewhere ? surroundings(focused) : opener);
  if (history.state?.tray && !goingBack) {
    goingBack = true;
    history.back();
  }
}

on("acting", ({ element }) => {
  // Safari gives no focus to a button that is tapped.
  const from = document.activeElement === document.body ? element : document.activeElement;
  if (!tray?.contains(element) && !tray?.contains(from)) opener = surroundings(from);
});
document.addEventListener("focusin", ({ target }) => {
  trail = surroundings(target);
});

function noteInterrupted() {
  const { live, interrupts } = trayBody.firstElementChild?.dataset ?? {};
  if (interrupts === undefined) interrupted = live;
}

on("answered", ({ html }) => {
  saveTyping();
  noteInterrupted();
  htmx.swap(trayBody, html, { swapStyle: "innerHTML", swapDelay: 0, settleDelay: 0 });
});
trayBody?.addEventListener("htmx:beforeSwap", noteInterrupted);

trayBody?.addEventListener("htmx:afterSwap", ({ target, detail }) => {
  if (target !== trayBody) return;
  if (detail.requestConfig?.verb === "get") {
    trayBody.firstElementChild.dataset.live ??= detail.pathInfo.finalRequestPath;
  }
  tray.show();
  tray.scrollTop = 0;
  shield();
  rememberInHistory();
  focusTray();
});

document.addEventListener("click", ({ target }) => target.closest("[data-close]") && close());
document.addEventListener("keydown", ({ key }) => key === "Escape" && close());
on("moved", ({ element, answered }) => {
  if (answered || !element?.matches("[data-closes]") || !tray.contains(element)) return;
  const onACard = interrupted?.includes("/cards/") && trayBody.querySelector("[data-interrupts]");
  if (onACard) htmx.ajax("GET", interrupted, { source: trayBody, target: trayBody });
  else close();
});
on("gone", () => {
  const fields = [...trayBody.querySelectorAll("input[data-edit]:not([type=checkbox]), textarea")];
  if (fields.every((field) => field.value === field.defaultValue)) close();
});

// A card with nothing left to decide gives way to what arrives behind it.
const whatWaits = () => [...document.querySelectorAll("[data-waits]")].map((each) => each.id);
let known = whatWaits();
let hidesNews = false;

function giveWay({ byOthers } = {}) {
  const isCard = tray?.open && !wide.matches && trayBody.querySelector("[data-card]");
  const arrived = byOthers && whatWaits().some((id) => !known.includes(id));
  known = whatWaits();
  hidesNews = Boolean(isCard && known.length && (hidesNews || arrived));
  const busy = trayBody?.querySelector("[data-lands], :is(input, textarea):focus");
  if (!hidesNews || busy) return;
  hidesNews = false;
  holdTaps();
  close();
}

on("redrawn", giveWay);
trayBody?.addEventListener("focusout", () => setTimeout(giveWay, SETTLING));
trayBody?.addEventListener("htmx:afterSwap", () => {
  hidesNews = false;
});

on("redrawn", () => {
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
tray?.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([target], [download], [href='#'])");
  if (!link || event.ctrlKey || event.metaKey || !history.state?.tray) return;
  event.preventDefault();
  location.replace(link.href);
});
if (history.state?.tray) {
  goingBack = true;
  history.back();
}

// Keys --------------------------------------------------------------------------------------------
// A key presses the control that names it in data-key, so a shortcut can do only what a tap can.

const TYPING = "textarea, select, input:not([type=checkbox], [type=radio])";
const SETTING = "shortcuts";

// Speech input and stray fingers type single letters, so each device can switch them off.
let shortcuts = true;
try {
  shortcuts = localStorage.getItem(SETTING) !== "off";
} catch {
  /* storage is off */
}

document.addEventListener("change", ({ target }) => {
  if (target.id !== "shortcuts-on") return;
  shortcuts = target.checked;
  try {
    localStorage.setItem(SETTING, shortcuts ? "on" : "off");
  } catch {
    /* it lasts for this page */
  }
});

document.addEventListener("htmx:afterSwap", () => {
  const tick = document.getElementById("shortcuts-on");
  if (tick) tick.checked = shortcuts;
});

const isInSight = (control) =>
  control.matches(":not(:disabled)") &&
  control.getClientRects().length &&
  !control.closest("[inert]");

function controlFor(key) {
  // A tray that is being filled in keeps the keys to itself. A card is only read.
  const busy = tray.open && !tray.querySelector("[data-card]");
  const named = `[data-key="${CSS.escape(key)}"]`;
  return [...tray.querySelectorAll(named), ...(busy ? [] : document.querySelectorAll(named))].find(
    isInSight,
  );
}

document.addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, altKey, metaKey, repeat, isComposing } = event;
  if (
    !tray ||
    !shortcuts ||
    !key ||
    ctrlKey ||
    altKey ||
    metaKey ||
    repeat ||
    isComposing ||
    target.matches(TYPING)
  )
    return;
  if (key === "?") {
    event.preventDefault();
    return document.getElementById("shortcuts").click();
  }
  const control = controlFor(key);
  if (!control) return;
  event.preventDefault();
  control.focus(); // and so scrolls to it
  // data-key-stops: the key only leads there, and Enter does the rest.
  if (!control.matches("input, [data-key-stops]")) control.click();
});

// News --------------------------------------------------------------------------------------------
// The latest thing that concerns this reader shows for a moment, unless the card has it.
// Screen readers hear of play from #spoken alone, which no swap touches, and so hear it once.

const news = document.getElementById("news");
const spoken = document.getElementById("spoken");
const said = new Set(); // entry numbers
let preview = []; // the stakes and the odds, as last shown
let shown;
let timers = [];

function wordsOf(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (!node.matches?.(":not([aria-hidden=true], button)")) return "";
  if (node.matches("[role=img]")) return ` ${node.getAttribute("aria-label")}, `;
  const words = [...node.childNodes].map(wordsOf).join("");
  return node.matches("p, li") && /[^\s.!?:]\s*$/.test(words)
    ? `${words.trimEnd()}. `
    : ` ${words} `;
}

function say(node) {
  const line = document.createElement("p");
  line.textContent = wordsOf(node).replace(/\s+/g, " ").trim();
  spoken?.append(line);
  setTimeout(() => line.remove(), 10000);
}

on("redraw", ({ html }) => {
  const answer = Object.assign(document.createElement("template"), { innerHTML: html });
  for (const entry of answer.content.getElementById("to-say")?.content.children ?? []) {
    if (!said.has(entry.dataset.entry)) say(entry);
    said.add(entry.dataset.entry);
  }
});

// data-spoken: said whole whenever a choice changes it. A live region would say bare numbers.
function notePreview({ type }) {
  const parts = [...document.querySelectorAll("#tray [data-spoken]")];
  if (type === "scarbook:redrawn")
    for (const part of parts) if (!preview.includes(wordsOf(part))) say(part);
  preview = parts.map(wordsOf);
}
for (const name of ["scarbook:redrawn", "htmx:afterSwap"])
  document.addEventListener(name, notePreview);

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

document.addEventListener("htmx:afterSwap", () => {
  if (document.querySelector("[data-card]")) news?.replaceChildren();
});

// Attention ---------------------------------------------------------------------------------------
// What deserves a glance: a change that someone else made, and whatever waits for this reader.

const WATCHED =
  ".pc, .band, .due, .track, .wound, .traumas, .lines > li, .numbers > label, .xp, .entry";
const FADE = { duration: 1500, easing: "steps(10)" }; // each step is a repaint, on an old phone too
const sent = new WeakMap(); // element -> its HTML as the server last sent it
const title = document.title;
let changed = [];

const within = (root) => (root.querySelectorAll ? [root, ...root.querySelectorAll(WATCHED)] : []);
const watched = (root) => within(root).filter((each) => each.matches(WATCHED));

on("morphing", ({ old, fresh }) => {
  if (!old.matches?.(WATCHED)) return;
  if (sent.has(old) && sent.get(old) !== fresh.outerHTML) changed.push(old);
  sent.set(old, fresh.outerHTML);
});

on("added", ({ node }) => {
  for (const each of watched(node)) sent.set(each, each.outerHTML);
  if (node.matches?.(WATCHED)) changed.push(node);
});

// An animation of its own, since the next morph would take a class away.
function highlight(element) {
  const glow = getComputedStyle(element).getPropertyValue("--glow");
  element.animate(
    { boxShadow: [`inset 0 0 0 100vmax ${glow}`, "inset 0 0 0 100vmax transparent"] },
    FADE,
  );
}

function countWhatWaits() {
  const waiting = document.querySelectorAll("[data-waits]").length;
  document.title = waiting ? `(${waiting}) ${title}` : title;
}

on("redrawn", ({ byOthers }) => {
  if (byOthers && changed.length < 20) changed.forEach(highlight);
  changed = [];
  countWhatWaits();
});

for (const each of document.querySelectorAll(WATCHED)) sent.set(each, each.outerHTML);
countWhatWaits();

// Controls ----------------------------------------------------------------------------------------
// Small conveniences that markup asks for by attribute.

// data-copy: plain http has no navigator.clipboard.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  document.getElementById(button.dataset.copy).select();
  if (document.execCommand("copy")) button.textContent = button.dataset.done;
});

// data-puts-away: this cookie tells the server not to send the section again.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-puts-away]");
  if (!button) return;
  const path = document.body.dataset.campaign;
  document.cookie = `${button.dataset.putsAway}; path=${path}; max-age=86400; samesite=lax`;
  button.closest("section").remove();
});

// A name that is selected in something being typed can become a page, and the typing goes on.
const makePage = document.getElementById("make-page");

function offerPage() {
  const field = document.activeElement;
  if (!makePage || makePage.contains(field)) return;
  const isTyped = field.matches("textarea, input[data-draft], input[data-edit]");
  const name = isTyped ? field.value.slice(field.selectionStart, field.selectionEnd).trim() : "";
  // Tab selects the whole of a field, and means nothing by it.
  const isMeant = (isTyped && name !== field.value.trim()) || field.id === "remark-text";
  makePage.hidden = !(isMeant && /^\p{L}.{1,79}$/u.test(name));
  makePage.elements.name.value = name;
}

for (const name of ["selectionchange", "select", "keyup", "pointerup", "focusin"])
  document.addEventListener(name, offerPage);
makePage?.addEventListener("mousedown", (event) => event.preventDefault());
on("moved", ({ element }) => {
  if (element !== makePage) return;
  const field = document.activeElement;
  field.setSelectionRange?.(field.selectionEnd, field.selectionEnd);
  makePage.hidden = true;
});

// data-print: the policy on scripts forbids onclick.
document.addEventListener("click", ({ target }) => target.closest("[data-print]") && print());

// The server's suggestions go into the form as if typed, and the whole form stays a draft.
document.addEventListener("scarbook:fill", ({ target: { form }, detail: { fields } }) => {
  for (const field of form.querySelectorAll("[data-draft]")) {
    field.value = fields[field.name] ?? field.value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
});

// data-pair: the second tick sends the form.
document.addEventListener("change", ({ target: { form } }) => {
  if (form?.matches("[data-pair]") && form.querySelectorAll(":checked").length === 2)
    form.requestSubmit();
});

// Typing a number inside a chip chooses that chip.
for (const name of ["click", "input"]) {
  document.addEventListener(
    name,
    ({ target }) => {
      const radio =
        target.matches(".chip > [inputmode]") && target.parentNode.querySelector("[type=radio]");
      if (radio && !radio.checked) radio.click();
    },
    true,
  );
}

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("input")) return;
  // data-no-enter: the form's buttons are a choice, and Enter must not make it.
  if (event.target.matches("[data-no-enter]")) return event.preventDefault();
  // data-default: Enter presses this button while it is in sight, not the form's first.
  // data-suggests: within its own fieldset, this button comes before that one.
  const button =
    event.target.closest("fieldset")?.querySelector("[data-suggests]") ??
    event.target.form?.querySelector("details[open] [data-default]");
  if (button) {
    event.preventDefault();
    button.click();
  }
});

// data-face: once no further digit could fit the die, move on to the next one.
document.addEventListener("input", ({ target }) => {
  if (!target.dataset.face || Number(target.value) * 10 <= Number(target.dataset.face)) return;
  target.closest("label").nextElementSibling?.querySelector("input").focus();
});

// data-sends-paste: pasting into the empty field is the whole of the job.
document.addEventListener("paste", ({ target }) => {
  if (target.matches("[data-sends-paste]") && !target.value)
    setTimeout(() => target.form.requestSubmit());
});

// data-heads: a table's top tick sets its column, and shows whether any of the column is set.
function columnOf({ form, value }) {
  const column = [...(form?.elements ?? [])].filter((each) => each.value === value);
  const head = column.find((each) => each.matches("[data-heads]"));
  return { head, ticks: column.filter((each) => each !== head) };
}

function setTick(tick, checked) {
  tick.checked = checked;
  tick.dispatchEvent(new Event("input", { bubbles: true })); // a live update now leaves it alone
}

function squareColumn(tick) {
  const { head, ticks } = columnOf(tick);
  if (!head) return;
  if (tick === head) for (const each of ticks) setTick(each, head.checked);
  else
    setTick(
      head,
      ticks.some((each) => each.checked),
    );
  head.indeterminate = head.checked && ticks.some((each) => !each.checked);
}

document.addEventListener("change", ({ target }) => squareColumn(target));
on("redrawn", () => document.querySelectorAll("[data-heads]:not(:checked)").forEach(squareColumn));

// Times -------------------------------------------------------------------------------------------
// The server keeps UTC; the reader's device knows the time zone.

const language = document.documentElement.lang;
const clock = new Intl.DateTimeFormat(language, { timeStyle: "short", hourCycle: "h23" });
const calendar = new Intl.DateTimeFormat(language, { dateStyle: "medium" });
const both = new Intl.DateTimeFormat(language, {
  dateStyle: "short",
  timeStyle: "short",
  hourCycle: "h23",
});

// For the CSV and the copied recap, which no script can reach.
document.cookie = `zone=${encodeURIComponent(clock.resolvedOptions().timeZone)}; path=/; samesite=lax`;

function localise() {
  for (const time of document.querySelectorAll("time[datetime]")) {
    const date = new Date(time.dateTime);
    const isOld = "dated" in time.dataset && Date.now() - date > 12 * 3600_000;
    const text = (isOld ? both : "day" in time.dataset ? calendar : clock).format(date);
    if (time.textContent !== text) time.textContent = text;
  }
}

on("redrawn", localise);
document.addEventListener("htmx:afterSettle", localise);
localise();
