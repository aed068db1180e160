// Redrawing a region leaves alone what a person is in the middle of.

const isControl = (node) => node.matches?.("input:not([type=hidden], [readonly]), textarea, select");

const isUnsaved = (field) =>
  "unsaved" in field.dataset || (field.matches("textarea, input:not([type=checkbox])") && field.value !== field.defaultValue);

// A field that saves in place follows the server when it can. A form's choices are the person's.
const isHeld = (field) => !field.dataset.edit || isUnsaved(field);

const callbacks = {
  beforeNodeMorphed(old, fresh) {
    if (fresh.dataset && "unchanged" in fresh.dataset) return false;
    if (old.dataset && "local" in old.dataset) return true;
    const same = isControl(old) && old.name === fresh.name && old.id === fresh.id && old.type === fresh.type;
    if (!same) return true;
    if (old.matches("[type=radio], [type=checkbox]") && old.value !== fresh.value) return true;
    if (old.matches("select:not([data-edit])") && old.length !== fresh.length) return true;
    // The server trims what it stores; a space just typed must not vanish from under the caret.
    const typing = old === document.activeElement && old.type !== "checkbox" && old.value.trim() === fresh.value;
    return !(isHeld(old) || typing);
  },
  beforeNodeRemoved(node) {
    if (!node.dataset) return true;
    return !("local" in node.dataset || [...node.querySelectorAll("[data-edit]")].some(isUnsaved));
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
    else if (!next?.matches(".earlier")) list.insertBefore(item, next ?? null);
  }
}

document.addEventListener("scarbook:redraw", ({ detail: { html, into } }) => {
  const template = Object.assign(document.createElement("template"), { innerHTML: html });
  const focused = document.activeElement;
  for (const fresh of [...template.content.children]) {
    const old = into ?? document.getElementById(fresh.id);
    if (!old) continue;
    if ("merge" in fresh.dataset) merge(old, fresh.children);
    else morph(old, fresh);
    htmx.process(old);
  }
  document.dispatchEvent(new CustomEvent("scarbook:redrawn", { detail: { focused } }));
});
