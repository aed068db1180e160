// Shows what an adventure's text holds while it is typed, and moves the caret to a room.

import { isOurs, readRefusal } from "./answers.js";
import { byId, listen, on } from "./events.js";
import { saveTyping } from "./fields.js";
import { redraw } from "./morphing.js";
import { csrfToken } from "./outbox.js";

const text = byId("document");
const PAUSE = 300;
let shown = ""; // the request that the preview answers
let isAsking = false;
let timer;

const lineOfCaret = () => text.value.slice(0, text.selectionStart).split("\n").length - 1;

/** Ask by hand, since a request of htmx's would save the text first. */
async function ask(body) {
  const response = await fetch(text.dataset.shownBy, {
    method: "POST",
    body,
    headers: { "HX-Request": "true", "X-CSRFToken": csrfToken() },
    signal: AbortSignal.timeout(20_000),
  });
  if (!isOurs((name) => response.headers.get(name))) return;
  const html = await response.text();
  if (response.ok) redraw({ html });
  else byId("doubts")?.replaceChildren(readRefusal(html).message ?? "");
}

async function look() {
  const { value, defaultValue: base } = text;
  const body = new URLSearchParams({ value, base, line: lineOfCaret() });
  if (isAsking || String(body) === shown) return;
  isAsking = true;
  shown = String(body);
  await ask(body).catch(() => {}); // the page says by itself that it is offline
  isAsking = false;
  lookSoon();
}

function lookSoon() {
  clearTimeout(timer);
  timer = setTimeout(look, PAUSE);
}

function goToLine(line) {
  const before = text.value.split("\n", line + 1).join("\n");
  // A twin that holds the text up to there tells how far to scroll.
  const twin = Object.assign(text.cloneNode(), { value: before });
  twin.style.cssText = `position: absolute; height: 0; min-height: 0; width: ${text.offsetWidth}px`;
  text.after(twin);
  const top = twin.scrollHeight;
  twin.remove();
  text.focus();
  text.setSelectionRange(before.length, before.length);
  text.scrollTop = top - 80;
  look();
}

if (text) {
  for (const name of ["input", "keyup", "pointerup"]) text.addEventListener(name, lookSoon);
  on("redrawn", lookSoon);
  listen("click", ({ target }) => {
    const button = target.closest("[data-goes-to]");
    if (button) goToLine(Number(button.dataset.goesTo));
    if (target.id === "save-document") saveTyping();
  });
  listen("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    saveTyping();
  });
  // A new adventure has only its first heading, which waits for a title.
  const isNew = !text.value.includes("\n");
  if (text.dataset.line || isNew) goToLine(Number(text.dataset.line ?? 0));
  else look();
}
