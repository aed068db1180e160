// The socket says only "the campaign is at N". The page and its tray then ask their own views
// what changed, so a live update, waking from sleep and reconnecting are all one path.

const { socket: socketPath, at } = document.body.dataset;
if (!socketPath) return;

const NOT_A_MEMBER = 4404;
const offline = document.getElementById("offline");
const tray = document.getElementById("tray");
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

let held = Number(at); // the number that the page shows
let ownMove = 0; // an answer from before this would take the person's own change back
let here = [];
let touchedAt = -Infinity;

// Never move a button under a finger.
for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => (touchedAt = -Infinity), true);
addEventListener("pointerdown", () => (touchedAt = performance.now()), true);
async function fingerLifted() {
  while (performance.now() - touchedAt < 2000) await pause(60);
}

// One request in flight; a wake-up during it asks once more afterwards.
function singly(work) {
  let running = false;
  let wanted = false;
  return async function run() {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await work();
      }
    } catch {
      offline.hidden = false;
      setTimeout(run, 2000);
    } finally {
      running = false;
    }
  };
}

async function ask(url) {
  const floor = ownMove;
  const response = await fetch(url, { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(8000) });
  if (response.status >= 500) throw new Error("unavailable");
  const answer = { status: response.status, html: await response.text(), at: Number(response.headers.get("Scarbook-At")) };
  answer.byOthers = response.headers.has("Scarbook-By-Others");
  offline.hidden = true;
  await fingerLifted();
  return ownMove > floor && answer.at < ownMove ? {} : answer;
}

// The page is no longer ours. If the reader's own move did that, its answer says where to go.
let leadsAway;
document.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
  leadsAway = new Promise((resolve) => {
    xhr.addEventListener("loadend", () => resolve(xhr.getResponseHeader("HX-Redirect")));
  });
});
addEventListener("pageshow", () => (leadsAway = null));
async function giveUp() {
  if (await leadsAway) return;
  const heir = document.getElementById("main")?.dataset.heir;
  if (heir) location.replace(heir);
  else location.reload();
}

const refreshPage = singly(async () => {
  const url = new URL(location.href);
  url.searchParams.set("since", held);
  const { status, html, at, byOthers } = await ask(url);
  if (status === 404) return giveUp();
  if (status === 403) return location.replace(socketPath.replace("live/", "")); // no longer a GM
  if (status !== 200) return;
  held = at;
  emit("scarbook:redraw", { html, byOthers });
});

const refreshTray = singly(async () => {
  const content = tray?.querySelector(".tray-content");
  const form = content?.querySelector("form[data-preview]");
  const url = form ? `${form.dataset.preview}?${new URLSearchParams(new FormData(form))}` : content?.dataset.live;
  if (!url || !tray.open) return;
  const { status, html } = await ask(url);
  if (!content.isConnected || !tray.open) return;
  if (status === 200) {
    emit("scarbook:redraw", { html, into: content });
    if (!form) content.dataset.live = url;
  }
  if ([204, 403, 404].includes(status)) emit("scarbook:gone");
});

function refresh() {
  refreshPage();
  refreshTray();
}

function showWhoIsHere() {
  for (const dot of document.querySelectorAll("[data-presence]")) {
    dot.classList.toggle("here", here.includes(Number(dot.dataset.presence)));
  }
}

let socket;
let failures = 0;
let silence;

function connect() {
  const mine = (socket = new WebSocket(location.origin.replace("http", "ws") + socketPath));
  expectAnswer();
  mine.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    clearTimeout(silence);
    if (failures || message.at > held) refresh();
    failures = 0;
    here = message.here;
    showWhoIsHere();
  };
  mine.onclose = ({ code }) => (code === NOT_A_MEMBER ? giveUp() : reconnect());
}

function reconnect() {
  clearTimeout(silence);
  socket.onclose = socket.onmessage = null;
  socket.close();
  here = [];
  showWhoIsHere();
  refresh(); // tells a lost server from a lost socket, and keeps a page without one up to date
  setTimeout(connect, Math.min(300 * 2 ** failures++, 3000) * (0.75 + Math.random() / 2));
}

function expectAnswer() {
  clearTimeout(silence);
  silence = setTimeout(reconnect, 5000);
}

// A socket that died while the phone slept looks open until it is asked something.
function ping() {
  if (socket.readyState !== WebSocket.OPEN || document.hidden) return;
  socket.send("?");
  expectAnswer();
}

function wake() {
  if (document.hidden) return;
  refresh();
  ping();
}

document.addEventListener("scarbook:moved", ({ detail }) => {
  ownMove = detail.at;
  refreshPage();
  if (!detail.answered) refreshTray();
});
document.addEventListener("input", ({ target }) => {
  if (target.form?.dataset.preview && !target.matches("[data-draft]")) refreshTray();
});
for (const name of ["scarbook:redrawn", "htmx:afterSettle"]) document.addEventListener(name, showWhoIsHere);
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("offline", wake);
addEventListener("pageshow", ({ persisted }) => persisted && wake());
setInterval(ping, 15000);
connect();
