// Keeps the text of a field with data-draft across a reload, while it starts from the same text.
// A draft outlives an upgrade too, so keep such a field's id and name.

import { listen } from "./events.js";
import { storage } from "./outbox.js";

export const DRAFTS = `draft:${document.body.dataset.member}:`;
export const draftName = (field) =>
  DRAFTS +
  (field.dataset.edit ?? `${field.form?.getAttribute("hx-post")}#${field.id || field.name}`);
export const draftsOf = (element) => [
  ...(element.closest("form")?.querySelectorAll("[data-draft]") ?? []),
];
export const dropDraft = (field) => storage.set(draftName(field), null);

export function keepDraft(field) {
  const { value, defaultValue: base } = field;
  storage.set(draftName(field), value !== base && value && { value, base });
}

function restoreDrafts(root) {
  for (const field of root.querySelectorAll("[data-draft]")) {
    const draft = storage.get(draftName(field));
    if (!draft) continue;
    if (draft.base === field.defaultValue) field.value = draft.value;
  }
}

listen("input", ({ target }) => target.matches("[data-draft]") && keepDraft(target));
listen("htmx:afterSwap", ({ target }) => restoreDrafts(target));
restoreDrafts(document);
