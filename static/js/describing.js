// Puts a tap or an edit into words, so that it can be recognised on another page, weeks later.

const pageTitle = document.title.replace(/ · Scarbook$/, "");

/** Shorten a text to one line, and close any bidirectional isolate that the cut leaves open. */
export function shorten(text, length = 40) {
  const line = text.replace(/\s+/g, " ").trim();
  const letters = [...line.slice(0, 2 * length + 1)];
  const short = letters.slice(0, length).join("");
  const open = short.split(/[\u2066-\u2068]/).length - short.split("\u2069").length;
  return short + "\u2069".repeat(Math.max(open, 0)) + (letters.length > length ? "…" : "");
}

function wordsIn(element) {
  const copy = element.cloneNode(true);
  for (const part of copy.querySelectorAll("select, textarea, .meta")) part.remove();
  return copy.textContent;
}

/** Name a control as its reader knows it. */
export const labelOf = (control) =>
  shorten(
    control.getAttribute("aria-label") || control.title || wordsIn(control.labels?.[0] ?? control),
  );

/** List what a control belongs to: its page, its tray, and its line in a list. */
export function placeOf(control) {
  const around = [
    control.closest("#tray")?.querySelector("#tray-title"),
    control.closest("li, .due, .toast"),
  ];
  const names = [pageTitle, ...around.filter(Boolean).map(wordsIn)];
  return names.map((name) => shorten(name, 60)).filter((name) => name && name !== labelOf(control));
}

/** Say what a tick or a list is set to. */
export function choiceIn(control) {
  if (control.type === "checkbox") return control.checked ? "☑" : "☐";
  return shorten(control.selectedOptions?.[0]?.textContent ?? "");
}

/** List what a form's controls hold, apart from its drafts, which are shown in full. */
export function entriesIn(element) {
  const controls = element.querySelectorAll("input:not([type=hidden], [data-draft]), select");
  return [...controls].flatMap((control) => {
    if (control.matches("[type=radio], [type=checkbox]"))
      return control.checked ? [labelOf(control)] : [];
    const value = control.value && (choiceIn(control) || shorten(control.value, 120));
    return value ? [`${labelOf(control)}: \u2068${value}\u2069`] : [];
  });
}

/** Write some parts into an element, each isolated so that none can reorder its neighbours. */
export function writeParts(element, parts, between) {
  const isolated = parts.filter(Boolean).flatMap((textContent) => {
    return [between, Object.assign(document.createElement("bdi"), { textContent })];
  });
  element.replaceChildren(...isolated.slice(1));
  return element;
}
