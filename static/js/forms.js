// What a person types and taps: it goes into the outbox, and its verdict comes back to its place.

import { explainForeign, isForOurServer, isOurs, readRefusal, server } from "./answers.js";
import { choiceIn, entriesIn, labelOf, placeOf } from "./describing.js";
import * as outbox from "./outbox.js";
import { spotOf } from "./waiting.js";

const { emit, on, storage } = outbox;
const { member, epoch, campaign } = document.body.dataset;
const byId = (id) => document.getElementById(id);
const listen = (name, listener, ...options) =>
  document.addEventListener(name, listener, ...options);

const isText = (field) => field.matches("textarea, input:not([type=checkbox])");
const isNumber = (field) => field.matches("[data-tally], [inputmode=numeric]");

// Refusals ----------------------------------------------------------------------------------------
// A refusal appears beside the field that caused it. Nothing is swapped, so the input stays.

const alert = byId("alert");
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

function showRefusal(element, { message = alert?.dataset.unanswered, field }) {
  const named = element.closest("form")?.querySelector(`[name="${field}"]:not([type=hidden])`);
  const control = element.matches("[data-edit]") ? element : named;
  clearRefusal(element);
  if (control?.checkVisibility?.() ?? control?.offsetParent) return showBeside(control, message);
  showAlert(message);
}

function showAlert(message) {
  if (!alert) return;
  alert.textContent = message;
  alert.hidden = false;
  clearTimeout(fading);
  fading = setTimeout(() => alert.toggleAttribute("hidden", true), 8000);
}

function beginAnew(element) {
  if (alert) alert.hidden = true;
  clearRefusal(element);
}

alert?.addEventListener("click", () => alert.toggleAttribute("hidden", true));

// Drafts ------------------------------------------------------------------------------------------
// data-draft: a form's text outlives a reload, as long as the field starts from the same text.
// It outlives an upgrade too, so keep such a field's id and name. Release 0.1's drafts have no base.

const DRAFTS = `draft:${member}:`;
const draftName = (field) =>
  DRAFTS +
  (field.dataset.edit ?? `${field.form?.getAttribute("hx-post")}#${field.id || field.name}`);
const draftsOf = (element) => [
  ...(element.closest("form")?.querySelectorAll("[data-draft]") ?? []),
];
const dropDraft = (field) => storage.set(draftName(field), null);

function keepDraft(field) {
  const { value, defaultValue: base } = field;
  storage.set(draftName(field), value !== base && value && { value, base });
}

function restoreDrafts(root) {
  for (const field of root.querySelectorAll("[data-draft]")) {
    const draft = storage.get(draftName(field));
    if (draft && [undefined, field.defaultValue].includes(draft.base)) field.value = draft.value;
  }
}

// Fields that save in place -----------------------------------------------------------------------
// A text's defaultValue is what it will be once the outbox is empty, and the next edit builds on it.

const IDLE = 1500;
const SIGNED = /^\s*[-+−]/;
const typing = new Map(); // field -> the timer that will save it
let waiting = [];

const fieldsAt = (url) => [...document.querySelectorAll(`[data-edit="${url}"]`)];
const lastFor = (url) => waiting.findLast((item) => item.url === url);

export const isBeingWritten = (field) =>
  typing.has(field) || (isText(field) && field.value !== field.defaultValue);
export const isUnsaved = (field) => isBeingWritten(field) || Boolean(lastFor(field.dataset.edit));

const valueIn = (field) => (field.type === "checkbox" ? String(field.checked) : field.value);

function describe(field) {
  const value = valueIn(field);
  const { adds, heir } = field.dataset;
  const base = isText(field) ? field.defaultValue : undefined;
  const words = { label: labelOf(field), choice: choiceIn(field), where: placeOf(field) };
  return { value, base, adds: adds !== undefined, heir, server, epoch, made: Date.now(), ...words };
}

function freeze(url, edit) {
  const { value, base, adds } = edit;
  const body = new URLSearchParams({ value });
  const knowsBase = adds ? /^\d+$/.test(base) : base !== undefined;
  if (knowsBase) body.set("base", base);
  // The server does the sum. This one only shows, until it has.
  const sum = adds && knowsBase && /^[-+]\d+$/.test(value) ? Number(base) + Number(value) : -1;
  const typed = base === undefined ? "" : value;
  return { ...edit, url, body: String(body), typed, shows: sum < 0 ? value : String(sum) };
}

function show(field, value) {
  if (field.type === "checkbox") field.checked = value === "true";
  else if (field.value !== value) field.value = value;
  if (isText(field) && field.defaultValue !== value) field.defaultValue = value;
}

function stopTyping(field) {
  clearTimeout(typing.get(field));
  dropDraft(field);
  return typing.delete(field);
}

function save(field) {
  if (isText(field) && !stopTyping(field)) return;
  const url = field.dataset.edit;
  const edit = describe(field);
  beginAnew(field);
  if (edit.value === edit.base && !(edit.adds && SIGNED.test(edit.value))) return;
  // An hour's writing with no network is one item, not thousands.
  const last = outbox.waiting().at(-1);
  if (last?.url === url && !last.tried && field.matches("textarea")) {
    edit.base = last.base;
    outbox.discard(last);
  }
  // What the field goes back to if none of its waiting edits is made.
  const { stored } = lastFor(url) ?? { stored: edit.base };
  const item = freeze(url, { ...edit, stored });
  show(field, item.shows);
  outbox.add(item);
  if (isNumber(field) && field === document.activeElement) offerWhole(field);
}

export function saveTyping() {
  for (const field of [...typing.keys()]) save(field);
}

const laterEdits = (item) =>
  outbox.waiting().filter(({ url, place }) => url === item.url && place > item.place);

/** Let the field's next edit stand for one that was not made. Returns whether there is one. */
function passOn(item) {
  const [next] = item.adds ? [] : laterEdits(item);
  // It carries these words too, but on a base that the server never had.
  if (next) outbox.put(freeze(item.url, { ...next, base: item.base }));
  return Boolean(next);
}

function revert(field, base, value = base) {
  if (isText(field))
    Object.assign(field, { defaultValue: base, value: typing.has(field) ? field.value : value });
  else if (field.options)
    for (const option of field.options) option.selected = option.defaultSelected;
  else field.checked = field.defaultChecked;
}

/** Set an item aside in a notice. If it `asks`, the notice offers to send it after all. */
function handBack(item, refusal, asks) {
  const isEdit = "shows" in item;
  if (isEdit && passOn(item)) return outbox.discard(item);
  if (isEdit && !laterEdits(item).length)
    for (const field of fieldsAt(item.url)) revert(field, item.stored ?? item.base);
  outbox.put({ ...item, refusal, asks });
}

function fieldRefused(item, refusal, { gone, watched }) {
  const fields = laterEdits(item).length ? [] : fieldsAt(item.url);
  const field = fields.find((each) => each.closest("#tray")) ?? fields[0];
  // Words stay as a draft. Anything else would vanish with the page, perhaps unseen.
  const vanishes = field && (isNumber(field) || !isText(field)) && (gone || !watched);
  if (!field || vanishes) return handBack(item, refusal, gone);
  for (const each of fields) revert(each, item.base, each === field ? item.value : item.base);
  // A refused "-500" must not be paid later, when the purse happens to hold it.
  if (isText(field) && !isNumber(field) && field.value.trim()) {
    storage.set(draftName(field), describe(field));
  }
  showRefusal(field, refusal);
}

listen("input", ({ target: field }) => {
  if (field.matches("[data-draft]")) keepDraft(field);
  if (!field.matches("[data-edit]") || !isText(field)) return;
  clearTimeout(typing.get(field));
  const savesWhenIdle = field.matches("textarea:not([data-on-leaving])");
  typing.set(field, savesWhenIdle && setTimeout(save, IDLE, field));
  // Half a number is another number, so a crash must not send it.
  if (!isNumber(field)) storage.set(draftName(field), describe(field));
});

listen("change", ({ target }) => target.matches("[data-edit]") && save(target));
listen("focusout", ({ target }) => typing.has(target) && save(target));
listen("keydown", ({ target, key, isComposing }) => {
  if (key === "Enter" && !isComposing && typing.has(target) && target.matches("input"))
    save(target);
});
listen("visibilitychange", () => document.hidden && saveTyping());
addEventListener("pagehide", saveTyping);

/** Words that a crash or a refusal left behind. A form's drafts have a # in their name. */
function sendLeftovers() {
  for (const name of storage.names(`${DRAFTS}${campaign}`).filter((each) => !each.includes("#"))) {
    const edit = storage.get(name);
    if (!edit || !isForOurServer(edit)) continue;
    storage.set(name, null);
    outbox.add(freeze(name.slice(DRAFTS.length), edit));
  }
}

// A typed number replaces the one that is there, until the person places the caret themselves.
// WebKit puts the caret back after the click, and a live update can, so it is selected again.
let whole = null;
let focusedAtPress = null;

function offerWhole(field) {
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

// Moves -------------------------------------------------------------------------------------------

const A_WHILE = 10_000;
const A_MOMENT = 1000;
const DOUBLE_TAP = 350;
const COUNTED = "[data-repeats], [data-counts], [data-resets]";
const taps = new Map(); // an item's key -> the tap on this page, until the page shows its result
let traysOpened = 0;
let leaving = false;

function snapshot(form) {
  const kept = [...form.elements].map((control) => [control, control.value, control.checked]);
  return () => {
    for (const [control, value, checked] of kept) Object.assign(control, { value, checked });
  };
}

const withoutSaw = (body) => body.replace(/(^|&)saw_[^&]*/g, "");

/** Find the tap that this one repeats, if the page does not show that one's result yet. */
function firstTap(element, button, move) {
  if (element.matches("[data-repeats]")) return null;
  if (element.matches("[data-resets]")) {
    const fields = draftsOf(element);
    return fields.length > 0 && fields.every((field) => !field.value) && lastFor(move.url);
  }
  const asked = element.matches("[data-counts]") ? withoutSaw : String;
  const entered = ({ typed, entries }) => String([typed, entries]);
  // A live update may have changed what the button posts, but not what the person means by it.
  const isSameTap = (tap) => tap.button === button && entered(tap.item) === entered(move);
  return (
    waiting.findLast(({ url, body }) => url === move.url && asked(body) === asked(move.body)) ??
    [...taps.values()].findLast(isSameTap)?.item
  );
}

function makeMove({ elt: element, path: url, formData, triggeringEvent }) {
  const button = triggeringEvent.submitter ?? element.querySelector("button") ?? element;
  const fields = draftsOf(element);
  const typed = fields.map((field) => field.value).filter(Boolean);
  const move = {
    url,
    body: String(new URLSearchParams(formData)),
    label: labelOf(
      ((button === element || element.matches("[data-resets]")) && fields[0]) || button,
    ),
    typed: typed.join(" · "),
    entries: entriesIn(element.closest("form") ?? element),
    where: placeOf(button),
    spot: spotOf(button, url),
  };
  const first = firstTap(element, button, move);
  const after = first && Math.abs(Date.now() - first.made);
  if (first && (after < DOUBLE_TAP || !element.matches("[data-counts]"))) {
    if (button.matches("[data-waiting]")) showAlert(alert.dataset.alreadyWaiting);
    return;
  }
  saveTyping();
  beginAnew(element);
  emit("acting", { element });
  // Doing it again answers the question about it.
  for (const item of outbox.setAside())
    if (item.asks && item.url === url && item.body === move.body && !element.matches(COUNTED))
      outbox.discard(item);
  const item = outbox.add({ ...move, repeats: first?.key });
  // The words are the outbox's now, so that what is typed next is something else.
  const tap = { item, element, button, traysOpened };
  fields.forEach(dropDraft);
  if (element.matches("form[data-resets]")) {
    tap.refill = snapshot(element);
    element.reset();
  }
  taps.set(item.key, tap);
  dimTaps();
}

function dimTaps() {
  for (const { button } of taps.values()) button.classList.add("htmx-request");
}

function release(key) {
  taps.get(key)?.button.classList.remove("htmx-request");
  taps.delete(key);
  dimTaps();
}

/** Tell the live page, and take no second tap until it shows the first. */
async function catchUp(key, detail) {
  const updates = [];
  emit("moved", { ...detail, updates });
  await Promise.all(updates);
  release(key);
}

on("accepted", ({ item, answer }) => {
  const { status, headers, text } = answer;
  waiting = outbox.waiting();
  const tap = taps.get(item.key);
  const at = Number(headers.get("Scarbook-Moved"));
  if (tap && !tap.refill) draftsOf(tap.element).forEach(dropDraft);
  if (headers.has("HX-Redirect") && tap) {
    leaving = true;
    return location.assign(headers.get("HX-Redirect"));
  }
  // A result waits in the log if the person has gone on to something else. A question cannot.
  const wanted = tap?.traysOpened === traysOpened;
  const answered = status === 200 && text && (wanted || !at);
  if (answered) emit("answered", { html: text });
  catchUp(item.key, { at, element: at ? tap?.element : null, answered, answer });
});

on("refused", ({ item, answer: { status, headers, text } }) => {
  const refusal = { message: alert.dataset.unanswered, ...readRefusal(text) };
  const unsent = headers.get("Scarbook-Unsent");
  const { element, refill } = taps.get(item.key) ?? {};
  // What is gone may be restored, and may take this page and its refusal with it.
  const gone = status === 404;
  const watched = Date.now() - item.made < (gone ? A_MOMENT : A_WHILE);
  release(item.key);
  if (unsent) handBack(item, refusal, unsent === "late");
  else if ("shows" in item) fieldRefused(item, refusal, { gone, watched });
  else if (!element) handBack(item, refusal, gone);
  else {
    const fields = draftsOf(element);
    const hasRoom = element.isConnected && !(refill && fields.some((field) => field.value));
    if (hasRoom && watched) refill?.();
    if (watched && (hasRoom || !item.typed)) {
      fields.forEach(keepDraft);
      showRefusal(element, refusal);
    } else handBack(item, refusal, gone);
  }
  catchUp(item.key, {}); // the usual cause is that the page was out of date
});

on("given-up", ({ item, refusal }) => {
  handBack(item, refusal, true);
  release(item.key);
  catchUp(item.key, {});
});

on("sending-again", ({ item, button }) => {
  taps.set(item.key, { item, element: button, button, traysOpened });
});

on("settled-elsewhere", ({ key }) => {
  // This tab's own copy may be on its way, and have a card to show.
  setTimeout(() => catchUp(key, {}), taps.has(key) ? 2000 : 0);
});

/** Whether a move of this page's is taking the reader somewhere, as deleting its character does. */
export async function leadsAway() {
  const unanswered = () => waiting.some((item) => taps.has(item.key));
  for (let tries = 0; tries < 100 && unanswered(); tries++) await outbox.pause(100);
  return leaving;
}

addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  leaving = false;
  for (const key of [...taps.keys()]) release(key);
});

// What is on its way ------------------------------------------------------------------------------

function showPendingEdits() {
  for (const { url, shows } of new Map(waiting.map((item) => [item.url, item])).values()) {
    for (const field of shows === undefined ? [] : fieldsAt(url)) {
      if (typing.has(field) || valueIn(field) === shows) continue;
      emit("covering", { field });
      show(field, shows);
    }
  }
}

if (member) {
  on("outbox", () => {
    waiting = outbox.waiting();
    showPendingEdits();
    if (!waiting.length && alert.textContent === alert.dataset.alreadyWaiting) alert.hidden = true;
  });
  on("redrawn", dimTaps);
  listen("DOMContentLoaded", () => {
    sendLeftovers();
    emit("outbox");
  });
}
restoreDrafts(document);
listen("htmx:afterSwap", ({ target }) => {
  restoreDrafts(target);
  showPendingEdits();
});

// Requests that htmx sends itself -----------------------------------------------------------------
// Reading, files, and posts marked data-asks, which change nothing. None is kept on the device.

const RETRY_AFTER = [300, 1000, 3000];
const attempts = new WeakMap(); // element -> its request, until that succeeds

const isMove = ({ verb, elt, path, errors, triggeringEvent }) =>
  verb === "post" &&
  triggeringEvent &&
  !errors.length &&
  member &&
  path.startsWith(campaign) &&
  !elt.closest("[hx-encoding], [data-asks]");

listen("htmx:confirm", (event) => {
  const { elt, issueRequest } = event.detail;
  const attempt = attempts.get(elt) ?? {};
  if (attempt.busy && !elt.matches("[hx-trigger]")) return event.preventDefault();
  attempts.set(elt, Object.assign(attempt, { retries: 0, again: () => issueRequest(true) }));
});

listen("htmx:configRequest", (event) => {
  const { elt, path, formData, headers } = event.detail;
  if (isMove(event.detail)) {
    event.preventDefault();
    return makeMove(event.detail);
  }
  saveTyping();
  const attempt = attempts.get(elt) ?? {};
  const meaning = path + new URLSearchParams(formData);
  if (attempt.meaning !== meaning) attempt.key = outbox.randomWord() + outbox.randomWord();
  attempt.meaning = meaning;
  headers["Idempotency-Key"] = attempt.key;
  headers["X-CSRFToken"] = outbox.csrfToken();
  if (epoch) headers["Scarbook-Epoch"] = epoch;
});

// Listening on the request itself still works when a live update has removed its element.
listen("htmx:beforeSend", ({ detail: { elt, xhr, requestConfig } }) => {
  const attempt = attempts.get(elt) ?? {};
  attempt.busy = true;
  if (requestConfig.target.id === "tray-body" && !attempt.retries) traysOpened++;
  beginAnew(elt);
  emit("acting", { element: elt });
  const isAnswered = () => isOurs((name) => xhr.getResponseHeader(name));
  // Or htmx would swap a stranger's answer in, and obey its headers.
  const guard = (event) => event.detail.xhr === xhr && !isAnswered() && event.preventDefault();
  elt.addEventListener("htmx:beforeOnLoad", guard);
  xhr.addEventListener("loadend", () => elt.removeEventListener("htmx:beforeOnLoad", guard));
  xhr.addEventListener("readystatechange", () => {
    if (xhr.readyState !== XMLHttpRequest.DONE) return;
    const mayPass = !isAnswered() && xhr.status !== 413;
    if (mayPass && attempt.retries < RETRY_AFTER.length && elt.isConnected) {
      setTimeout(attempt.again, RETRY_AFTER[attempt.retries++]);
      setTimeout(() => elt.classList.add("htmx-request"));
      return;
    }
    attempt.busy = false;
    // Or choosing the same file again, for another of its pages, would be no change.
    for (const field of elt.querySelectorAll("[type=file][data-resets]")) field.value = "";
    if (!isAnswered()) return showRefusal(elt, explainForeign(xhr.status));
    if (xhr.status >= 300) return showRefusal(elt, readRefusal(xhr.responseText));
    attempt.meaning = null;
    leaving ||= Boolean(xhr.getResponseHeader("HX-Redirect"));
    if (requestConfig.verb === "post") draftsOf(elt).forEach(dropDraft);
  });
});

// A plain form is sent once. A second tap would replace the request, and lose the first's answer.
const PATIENCE = 20_000;
let submitted = null;

function allowAnother() {
  submitted?.classList.remove("htmx-request");
  submitted = null;
}

listen("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (submitted === form) return event.preventDefault();
  submitted = form;
  form.classList.add("htmx-request");
  setTimeout(() => submitted === form && allowAnother(), PATIENCE);
});
addEventListener("pageshow", allowAnother);
