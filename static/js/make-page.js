// Offers to make a page of a name that is selected in something being typed. The typing goes on.

import { byId, listen, on } from "./events.js";

const makePage = byId("make-page");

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
  listen(name, offerPage);
makePage?.addEventListener("mousedown", (event) => event.preventDefault());
on("moved", ({ element }) => {
  if (element !== makePage) return;
  const field = document.activeElement;
  field.setSelectionRange?.(field.selectionEnd, field.selectionEnd);
  makePage.hidden = true;
});
