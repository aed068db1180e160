// Reloads a page that turned its reader away, once the address in data-awaits opens to them again.

import { isOurs } from "./answers.js";
import { listen } from "./events.js";

const awaited = document.querySelector("[data-awaits]")?.dataset.awaits;

async function tryTheDoor() {
  if (document.hidden) return;
  const answer = await fetch(awaited, { method: "HEAD" }).catch(() => null);
  if (answer?.ok && isOurs((name) => answer.headers.get(name))) location.reload();
}

if (awaited) {
  setInterval(tryTheDoor, 3000);
  listen("visibilitychange", tryTheDoor);
}
