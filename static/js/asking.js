// Asks the server for a page or a tray, and reloads a page that is from another release or epoch.

import { isOurs } from "./answers.js";
import { byId, listen, on, pause } from "./events.js";
import { touched } from "./morphing.js";
import { isInMemoryOnly, nudge } from "./outbox.js";
import { fingerDownSince, fingerLifted } from "./taps.js";

const offline = byId("offline");
const { epoch, release } = document.body.dataset;

let ownMove = 0; // an answer from before this would take the person's own change back
let typedAt = -Infinity;

export const lastOwnMove = () => ownMove;

on("moved", ({ at }) => {
  ownMove = Math.max(ownMove, at || 0);
});
listen(
  "input",
  () => {
    typedAt = performance.now();
  },
  true,
);

// One request in flight; a wake-up during it asks once more afterwards. The promise is kept
// once the page has caught up, however many tries that takes.
export function singly(work) {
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

export const updateOf = (headers, html) => ({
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
    performance.now() - Math.max(typedAt, fingerDownSince()) < 2000 ||
    isInMemoryOnly({ drafts: true }) ||
    [...document.querySelectorAll("input, textarea")].some(wouldBeLost);
  while (isBusy()) await pause(250);
  location.reload();
});

// Leaving would lose what storage could not take. `singly` tries again.
export function refuseToLoseItems() {
  if (isInMemoryOnly()) throw new Error("the outbox is in memory only");
}

/** Fetch a page or a tray. Throw if our server does not answer. */
export async function askNow(url) {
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
  return answer;
}

/** Fetch a page or a tray, and hold the answer back while a finger is down. */
export async function ask(url) {
  const floor = ownMove;
  const answer = await askNow(url);
  await fingerLifted();
  return ownMove > floor && answer.at < ownMove ? {} : answer;
}
