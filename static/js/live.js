// An open page follows the campaign.

import { isOurs, server } from "./answers.js";
import { isBeingWritten, isUnsaved, leadsAway } from "./forms.js";
import { emit, inFlight, isInMemoryOnly, nudge, on, pause } from "./outbox.js";

// Morphing ----------------------------------------------------------------------------------------
// Redrawing a region leaves alone what a person is in the middle of.

const isControl = (node) =>
  node.matches?.("input:not([type=hidden], [readonly]), textarea, select");

// A control follows the server until someone touches it, and again once that change is stored.
const touched = new WeakSet();
let typedAt = -Infinity;
const isHeld = (field) =>
  field.dataset.edit ? isUnsaved(field) : touched.has(field) || field.matches("[data-draft]");

document.addEventListener(
  "input",
  ({ target }) => {
    const group =
      target.type === "radio" ? target.form.querySelectorAll(`[name="${target.name}"]`) : [target];
    for (const control of group) touched.add(control);
    typedAt = performance.now();
  },
  true,
);

on("moved", ({ element }) => {
  for (const control of element?.elements ?? [element]) touched.delete(control);
});

// The server does not send a region twice, so what an unsaved field missed is kept for it.
const withheld = new Map(); // field -> the server's version
on("covering", ({ field }) => withheld.has(field) || withheld.set(field, field.cloneNode(true)));

function releaseFields() {
  const focused = document.activeElement;
  for (const [field, fresh] of [...withheld]) {
    if (field.isConnected && isUnsaved(field)) continue;
    withheld.delete(field);
    if (!field.isConnected) continue;
    keepCaret(focused, () => morph(field, fresh));
    emit("redrawn", { focused });
  }
}

// htmx leaves its listeners on a control that a morph has turned into a plain one.
const REQUESTS = "[hx-get], [hx-post]";
const disarmed = new Set();

// When another device's lines arrive, the caret stays in the line that it was in.
function keepCaret(field, change) {
  if (!field.matches("textarea")) return change();
  const { value, selectionStart } = field;
  change();
  if (field.value === value) return;
  const lineStart = value.lastIndexOf("\n", selectionStart - 1) + 1;
  const line = value.slice(lineStart).split("\n")[0];
  const found = `\n${field.value}\n`.indexOf(`\n${line}\n`);
  const caret = found < 0 ? selectionStart : found + selectionStart - lineStart;
  field.setSelectionRange(caret, caret);
}

const callbacks = {
  beforeNodeMorphed(old, fresh) {
    const standsIn = fresh.dataset && ("unchanged" in fresh.dataset || "passing" in fresh.dataset);
    if (standsIn && old.id === fresh.id) return false;
    emit("morphing", { old, fresh });
    if (old.matches?.(REQUESTS) && !fresh.matches(REQUESTS)) disarmed.add(old);
    const same =
      isControl(old) && old.name === fresh.name && old.id === fresh.id && old.type === fresh.type;
    if (!same) return true;
    if (old.matches("[type=radio], [type=checkbox]") && old.value !== fresh.value) return true;
    if (old.matches("select:not([data-edit])") && old.length !== fresh.length) return true;
    // The server trims what it stores; a space just typed must not vanish from under the caret.
    const typing =
      old === document.activeElement && old.type !== "checkbox" && old.value.trim() === fresh.value;
    const stays = isHeld(old);
    if (stays && old.dataset.edit) withheld.set(old, fresh.cloneNode(true));
    else withheld.delete(old);
    return !(stays || typing);
  },
  afterNodeAdded: (node) => emit("added", { node }),
  beforeNodeRemoved(node) {
    if (!node.dataset) return true;
    const stillTyping = [...node.querySelectorAll("[data-edit]")].some(isBeingWritten);
    node.classList.toggle("gone", stillTyping);
    return !(stillTyping || "local" in node.dataset);
  },
  beforeAttributeUpdated: (name, element) => !(name === "open" && element.matches("details")),
};

function morph(old, fresh) {
  Idiomorph.morph(old, fresh, { callbacks });
  for (const control of disarmed) control.replaceWith(control.cloneNode(true));
  disarmed.clear();
}

// A list marked data-merge brings only its new and changed items.
function merge(list, items) {
  for (const item of [...items]) {
    const old = document.getElementById(item.id);
    const next = [...list.children].find(
      (each) => Number(each.dataset.order) < Number(item.dataset.order),
    );
    if (old) morph(old, item);
    else if (!next?.matches(".earlier"))
      callbacks.afterNodeAdded(list.insertBefore(item, next ?? null));
  }
}

function redraw({ html, into, byOthers }) {
  emit("redraw", { html });
  const template = Object.assign(document.createElement("template"), { innerHTML: html });
  const focused = document.activeElement;
  for (const fresh of [...template.content.children]) {
    const old = into ?? document.getElementById(fresh.id);
    if (!old) continue;
    if ("merge" in fresh.dataset) merge(old, fresh.children);
    else keepCaret(focused, () => morph(old, fresh));
    htmx.process(old);
  }
  emit("redrawn", { focused, byOthers });
}

// Asking what changed -----------------------------------------------------------------------------
// An update comes with a move's answer or from the socket. If it leaves a gap, or names a stamp that
// the page follows, the page asks its own view with `?since=`, as after sleep or a lost line.

const offline = document.getElementById("offline");
const { socket: socketPath, at, epoch, release } = document.body.dataset;
const tray = document.getElementById("tray");

let held = Number(at); // the number that the page shows
let follows = document.getElementById("follows")?.dataset.names || "*";
let ownMove = 0; // an answer from before this would take the person's own change back
let heard = 0; // the latest number from the socket, which the page may still be asking for
let here = [];
let touchedAt = -Infinity;

// Never move a button under a finger.
for (const name of ["pointerdown", "pointerup", "pointercancel"]) {
  const note = () => {
    touchedAt = name === "pointerdown" ? performance.now() : -Infinity;
  };
  addEventListener(name, note, true);
}

async function fingerLifted() {
  while (performance.now() - touchedAt < 2000) await pause(60);
}

// One request in flight; a wake-up during it asks once more afterwards. The promise is kept
// once the page has caught up, however many tries that takes.
function singly(work) {
  let running = null;
  let wanted = false;
  let retry = () => {};
  async function run() {
    while (wanted) {
      wanted = false;
      try {
        await work();
      } catch {
        offline.hidden = false;
        const waited = wanted ? 0 : 2000;
        wanted = true;
        await new Promise((resolve) => {
          retry = resolve;
          setTimeout(resolve, waited);
        });
      }
    }
    running = null;
  }
  return () => {
    wanted = true;
    retry();
    running ??= run();
    return running;
  };
}

const updateOf = (headers, html) => ({
  html,
  at: Number(headers.get("Scarbook-At")),
  byOthers: headers.has("Scarbook-By-Others"),
  follows: headers.get("Scarbook-Follows"),
});

// The server was upgraded. The outbox and drafts outlive a reload; anything else typed is waited for.
const wouldBeLost = (field) =>
  field.matches("textarea, input:not([type=checkbox], [type=radio], [type=search])") &&
  field.value !== field.defaultValue &&
  (field.dataset.edit
    ? field.matches("[data-tally], [inputmode=numeric]")
    : touched.has(field) && !field.matches("[data-draft]"));

const takeUpRelease = singly(async () => {
  const isBusy = () =>
    performance.now() - Math.max(typedAt, touchedAt) < 2000 ||
    isInMemoryOnly({ drafts: true }) ||
    [...document.querySelectorAll("input, textarea")].some(wouldBeLost);
  while (isBusy()) await pause(250);
  location.reload();
});

// Leaving would lose what storage could not take. `singly` tries again.
function refuseToLoseItems() {
  if (isInMemoryOnly()) throw new Error("the outbox is in memory only");
}

async function ask(url) {
  const floor = ownMove;
  const response = await fetch(url, {
    headers: { "HX-Request": "true", "Scarbook-Release": release },
    signal: AbortSignal.timeout(8000),
  });
  if (!isOurs((name) => response.headers.get(name))) throw new Error("not our server");
  if (![null, epoch].includes(response.headers.get("Scarbook-Epoch"))) {
    refuseToLoseItems();
    location.reload(); // the server went back to a backup, so nothing here can be trusted
    return {};
  }
  if (![null, release].includes(response.headers.get("Scarbook-Release"))) takeUpRelease();
  if (response.status >= 500) throw new Error("unavailable");
  const answer = { status: response.status, ...updateOf(response.headers, await response.text()) };
  if (!offline.hidden) nudge();
  offline.hidden = true;
  await fingerLifted();
  return ownMove > floor && answer.at < ownMove ? {} : answer;
}

// The page is no longer ours. If the reader's own move did that, its answer says where to go.
async function giveUp() {
  if (await leadsAway()) return;
  const heir = document.getElementById("main")?.dataset.heir;
  if (heir) location.replace(heir);
  else location.reload();
}

// What the reader has turned to on this page. An answer about something else would turn it back.
const turnedTo = () => document.querySelector("[data-turned-to]")?.dataset.turnedTo;

function pageAddress() {
  const url = new URL(location.href);
  for (const [name, value] of new URLSearchParams(turnedTo())) url.searchParams.set(name, value);
  url.searchParams.set("since", held);
  return url.pathname + url.search;
}

function takeIn(update) {
  held = update.at;
  follows = update.follows ?? follows;
  redraw(update);
}

async function askForPage() {
  const about = turnedTo();
  const answer = await ask(pageAddress());
  if (about !== turnedTo()) return askForPage();
  if ([403, 404].includes(answer.status)) refuseToLoseItems();
  if (answer.status === 404) return giveUp();
  if (answer.status === 403) return location.replace(socketPath.replace("live/", "")); // no longer a GM
  if (answer.status === 200) takeIn(answer);
}

function isEnough({ html, after, changed = [], about = turnedTo() }) {
  if (about !== turnedTo()) return false;
  const names = follows.split(" ");
  const isShown = (name) => names.includes(name) || names.includes("*");
  return html !== undefined && after <= held && !changed.some(isShown);
}

const arrived = []; // updates, in order. An empty one only says to ask.
const followPage = singly(async () => {
  await fingerLifted();
  while (arrived.length) {
    const [update] = arrived;
    const isNews = update.changed ? update.at > held : !(update.at < held);
    const covered = isNews && !isEnough(update) ? arrived.length : 0;
    if (covered) await askForPage();
    else if (isNews) takeIn(update);
    arrived.splice(0, covered || 1);
  }
});

const refreshTray = singly(async () => {
  const content = tray?.querySelector(".tray-content");
  const form = content?.querySelector("form[data-preview]");
  const url = form
    ? `${form.dataset.preview}?${new URLSearchParams([...new FormData(form), ...toldTo(form)])}`
    : content?.dataset.live;
  if (!url || !tray.open) return;
  const { status, html } = await ask(url);
  if (!content.isConnected || !tray.open) return;
  if (status === 200) {
    redraw({ html, into: content });
    if (!form) content.dataset.live = url;
  }
  // Closing steps back in history, which would cancel the way to another page.
  if ([204, 403, 404].includes(status) && !(await leadsAway()) && content.isConnected) emit("gone");
});

async function refresh({ update = {}, trayToo = true } = {}) {
  arrived.push(update);
  await Promise.all([followPage(), trayToo && refreshTray()]);
  if (held >= ownMove) releaseFields();
}

function showWhoIsHere() {
  for (const dot of document.querySelectorAll("[data-presence]")) {
    dot.classList.toggle("here", here.includes(Number(dot.dataset.presence)));
  }
}

// Passing state -----------------------------------------------------------------------------------
// A form with data-shares shows on the GMs' pages while it is open. See `campaigns/live/passing.py`.

const NOTHING = "{}";
const told = new WeakMap(); // form -> what the GM has chosen for it, by name
const shownPassing = new WeakMap(); // element -> its HTML
let shared = NOTHING;
let passing = {};
let sharing;

const sharedForm = () => (tray?.open ? tray.querySelector("[data-shares]") : null);
const toldTo = (form) =>
  Object.entries(told.get(form) ?? {}).map(([name, value]) => [`told_${name}`, value]);

function share() {
  const form = document.hidden ? null : sharedForm();
  const words = form?.elements.words.value.slice(0, 120);
  const now = JSON.stringify({ shares: form?.dataset.shares, words });
  if (now === shared || socket.readyState !== WebSocket.OPEN) return;
  shared = now;
  socket.send(now);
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

function followPassing() {
  const changes = { subtree: true, childList: true, attributeFilter: ["open", "data-shares"] };
  new MutationObserver(share).observe(tray, changes);
  document.addEventListener("visibilitychange", share);
  tray.addEventListener("input", ({ target }) => {
    if (target.name === "against") told.delete(target.form);
    clearTimeout(sharing);
    sharing = setTimeout(share, 700);
  });
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-tells]");
    if (!button || socket.readyState !== WebSocket.OPEN) return;
    const { passing: key } = button.closest("[data-passing]").dataset;
    socket.send(JSON.stringify({ tells: { key, name: button.name, value: button.value } }));
  });
  on("redrawn", showPassing);
}

// The socket --------------------------------------------------------------------------------------

let socket;
let failures = 0;
let silence;

// The reader's own move reaches the socket before its answer, which will bring more.
async function hear(message) {
  await Promise.race([inFlight, pause(1500)]);
  if (message.at > Math.max(held, ownMove)) refresh({ update: { ...message, byOthers: true } });
}

function connect() {
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${socketPath}?server=${server}`);
  expectAnswer();
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    clearTimeout(silence);
    heard = message.at;
    if (failures) refresh();
    else hear(message);
    failures = 0;
    here = message.here;
    showWhoIsHere();
    passing = message.passing ?? {};
    showPassing();
    if (message.told) takeGmsWord(message.told);
    share();
  };
  socket.onclose = reconnect; // whose first request learns whether the reader is still welcome
}

function reconnect() {
  clearTimeout(silence);
  socket.onclose = socket.onmessage = null;
  socket.close();
  here = [];
  showWhoIsHere();
  shared = NOTHING;
  passing = {};
  showPassing();
  refresh(); // tells a lost server from a lost socket, and keeps a page without one up to date
  setTimeout(connect, Math.min(300 * 2 ** failures++, 3000) * (0.75 + Math.random() / 2));
}

function expectAnswer() {
  clearTimeout(silence);
  silence = setTimeout(reconnect, 5000);
}

// A socket that died while the phone slept looks open until it is asked something.
function ping() {
  if (socket.readyState !== WebSocket.OPEN || document.hidden) return;
  socket.send("?");
  expectAnswer();
}

function wake() {
  if (document.hidden) return;
  refresh();
  ping();
}

function follow() {
  on("moved", ({ at, answered, answer, updates }) => {
    ownMove = Math.max(ownMove, at || 0);
    const update = answer?.changes && {
      ...updateOf(answer.headers, answer.changes),
      after: answer.after,
      about: answer.about,
    };
    updates.push(refresh({ update: update || {}, trayToo: !answered }));
  });
  on("posting", (page) => Object.assign(page, { address: pageAddress(), held, about: turnedTo() }));
  document.addEventListener("input", ({ target }) => {
    if (target.form?.dataset.preview && !target.matches("[data-draft]")) refreshTray();
  });
  // A tray may have been drawn just before a change that the page has already heard of.
  document.addEventListener("htmx:afterSettle", ({ detail: { xhr } }) => {
    const drawnAt = xhr?.getResponseHeader("Scarbook-At");
    if (drawnAt && Number(drawnAt) < Math.max(held, ownMove, heard)) refreshTray();
    showWhoIsHere();
  });
  on("redrawn", showWhoIsHere);
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("offline", wake);
  addEventListener("pageshow", ({ persisted }) => persisted && wake());
  setInterval(ping, 15000);
  if (tray) followPassing();
  connect();
}

if (socketPath) follow();
