// Redraws a region, and leaves alone what a person is in the middle of.

import { byId, emit, listen, on } from "./events.js";
import { isBeingWritten, isUnsaved } from "./fields.js";

const isControl = (node) =>
  node.matches?.("input:not([type=hidden], [readonly]), textarea, select");

// A control follows the server until someone touches it, and again once that change is stored.
export const touched = new WeakSet();
const isHeld = (field) =>
  field.dataset.edit
    ? isUnsaved(field)
    : touched.has(field) || field.matches("[data-draft], [data-with-draft]");

listen(
  "input",
  ({ target }) => {
    const group =
      target.type === "radio" ? target.form.querySelectorAll(`[name="${target.name}"]`) : [target];
    for (const control of group) touched.add(control);
  },
  true,
);

on("moved", ({ element }) => {
  for (const control of element?.elements ?? [element]) touched.delete(control);
});

// The server does not send a region twice, so what an unsaved field missed is kept for it.
const withheld = new Map(); // field -> the server's version
on("covering", ({ field }) => withheld.has(field) || withheld.set(field, field.cloneNode(true)));

export function releaseFields() {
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

/** Find a caret's place in a new version of its text, by the last line with words up to it. */
function caretIn(now, was, caret) {
  const [olds, news] = [was, now].map((text) => [...text.matchAll(/^.*\S.*$/gm)]);
  const at = olds.findLastIndex(({ index }) => index <= caret);
  if (at < 0) return caret;
  const isTwin = ([line]) => line.trim() === olds[at][0].trim();
  const nth = olds.slice(0, at).filter(isTwin).length;
  const line = news.filter(isTwin)[nth] ?? news[at];
  if (!line) return caret;
  const next = news[news.indexOf(line) + 1];
  return Math.min(line.index + caret - olds[at].index, next ? next.index - 1 : now.length);
}

// When another device's lines arrive, the caret stays in the line that it was in.
function keepCaret(field, change) {
  if (!field.matches("textarea")) return change();
  const { value, selectionStart } = field;
  change();
  if (field.value === value) return;
  const caret = caretIn(field.value, value, selectionStart);
  field.setSelectionRange(caret, caret);
}

/** The server trims a text, and sets the blank lines of one that has data-respaced. */
function differInSpace(old, fresh) {
  if (!("respaced" in old.dataset)) return old.value.trim() === fresh.value;
  const linesOf = ({ value }) =>
    value
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean)
      .join("\n");
  return linesOf(old) === linesOf(fresh);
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
    // A space just typed must not vanish from under the caret.
    const typing =
      old === document.activeElement && old.type !== "checkbox" && differInSpace(old, fresh);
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
    const old = byId(item.id);
    const next = [...list.children].find(
      (each) => Number(each.dataset.order) < Number(item.dataset.order),
    );
    if (old) morph(old, item);
    else if (!next?.matches(".earlier"))
      callbacks.afterNodeAdded(list.insertBefore(item, next ?? null));
  }
}

export function redraw({ html, into, byOthers }) {
  emit("redraw", { html });
  const template = Object.assign(document.createElement("template"), { innerHTML: html });
  const focused = document.activeElement;
  for (const fresh of [...template.content.children]) {
    const old = into ?? byId(fresh.id);
    if (!old) continue;
    if ("merge" in fresh.dataset) merge(old, fresh.children);
    else keepCaret(focused, () => morph(old, fresh));
    htmx.process(old);
  }
  emit("redrawn", { focused, byOthers });
}
