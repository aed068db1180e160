// Redrawing a region leaves alone what a person is in the middle of.

const isControl = (node) => node.matches?.("input:not([type=hidden], [readonly]), textarea, select");

const isUnsaved = (field) =>
  "unsaved" in field.dataset || (field.matches("textarea, input:not([type=checkbox])") && field.value !== field.defaultValue);

// A control follows the server until someone touches it, and again once that change is stored.
const touched = new WeakSet();
const isHeld = (field) =>
  field.dataset.edit ? isUnsaved(field) : touched.has(field) || field.matches("[data-draft]");

document.addEventListener("input", ({ target }) => {
  const group = target.type === "radio" ? target.form.querySelectorAll(`[name="${target.name}"]`) : [target];
  group.forEach((control) => touched.add(control));
}, true);

document.addEventListener("scarbook:moved", ({ detail: { element } }) => {
  for (const control of element.elements ?? [element]) touched.delete(control);
});

// When another device's lines arrive, the caret stays in the line that it was in.
function keepCaret(field, redraw) {
  if (!field.matches("textarea")) return redraw();
  const { value, selectionStart } = field;
  redraw();
  if (field.value === value) return;
  const lineStart = value.lastIndexOf("\n", selectionStart - 1) + 1;
  const line = value.slice(lineStart).split("\n")[0];
  const found = `\n${field.value}\n`.indexOf(`\n${line}\n`);
  const caret = found < 0 ? selectionStart : found + selectionStart - lineStart;
  field.setSelectionRange(caret, caret);
}

const callbacks = {
  beforeNodeMorphed(old, fresh) {
    if (fresh.dataset && "unchanged" in fresh.dataset) return false;
    emit("scarbook:morphing", { old, fresh });
    const same = isControl(old) && old.name === fresh.name && old.id === fresh.id && old.type === fresh.type;
    if (!same) return true;
    if (old.matches("[type=radio], [type=checkbox]") && old.value !== fresh.value) return true;
    if (old.matches("select:not([data-edit])") && old.length !== fresh.length) return true;
    // The server trims what it stores; a space just typed must not vanish from under the caret.
    const typing = old === document.activeElement && old.type !== "checkbox" && old.value.trim() === fresh.value;
    return !(isHeld(old) || typing);
  },
  afterNodeAdded: (node) => emit("scarbook:added", { node }),
  beforeNodeRemoved(node) {
    if (!node.dataset) return true;
    const stillTyping = [...node.querySelectorAll("[data-edit]")].some(isUnsaved);
    node.classList.toggle("gone", stillTyping);
    return !(stillTyping || "local" in node.dataset);
  },
  beforeAttributeUpdated: (name, element) => !(name === "open" && element.matches("details")),
};

const morph = (old, fresh) => Idiomorph.morph(old, fresh, { callbacks });

// A list marked data-merge brings only its new and changed items.
function merge(list, items) {
  for (const item of [...items]) {
    const old = document.getElementById(item.id);
    const next = [...list.children].find((each) => Number(each.dataset.order) < Number(item.dataset.order));
    if (old) morph(old, item);
    else if (!next?.matches(".earlier")) callbacks.afterNodeAdded(list.insertBefore(item, next ?? null));
  }
}

document.addEventListener("scarbook:redraw", ({ detail: { html, into, byOthers } }) => {
  const template = Object.assign(document.createElement("template"), { innerHTML: html });
  const focused = document.activeElement;
  for (const fresh of [...template.content.children]) {
    const old = into ?? document.getElementById(fresh.id);
    if (!old) continue;
    if ("merge" in fresh.dataset) merge(old, fresh.children);
    else keepCaret(focused, () => morph(old, fresh));
    htmx.process(old);
  }
  emit("scarbook:redrawn", { focused, byOthers });
});
