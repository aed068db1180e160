// Holds the socket open, and brings the page up to date with what it hears.

import { serverMark } from "./answers.js";
import { emit, listen, pause } from "./events.js";
import { reached, refresh, refreshTray } from "./following.js";
import { answerInFlight } from "./outbox.js";

const { socket: socketPath } = document.body.dataset;

let socket;
let failures = 0;
let silence;
let heard = 0; // the latest number from the socket, which the page may still be asking for

/** Give the latest number that this page has heard of, by any way. */
export const latestKnown = () => Math.max(reached(), heard);

/** Send a text if the socket is open, and say whether it was. */
export function send(text) {
  const isOpen = socket?.readyState === WebSocket.OPEN;
  if (isOpen) socket.send(text);
  return isOpen;
}

// The reader's own move reaches the socket before its answer, which will bring more.
async function hear(message) {
  await Promise.race([answerInFlight(), pause(1500)]);
  if (message.at > reached()) refresh({ update: { ...message, byOthers: true } });
}

function connect() {
  socket = new WebSocket(
    `${location.origin.replace("http", "ws")}${socketPath}?server=${serverMark()}`,
  );
  expectAnswer();
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    clearTimeout(silence);
    heard = message.at;
    if (failures) refresh();
    else hear(message);
    failures = 0;
    emit("heard", message);
  };
  socket.onclose = reconnect; // whose first request learns whether the reader is still welcome
}

function reconnect() {
  clearTimeout(silence);
  socket.onclose = socket.onmessage = null;
  socket.close();
  emit("disconnected");
  refresh(); // tells a lost server from a lost socket, and keeps a page without one up to date
  setTimeout(connect, Math.min(300 * 2 ** failures++, 3000) * (0.75 + Math.random() / 2));
}

function expectAnswer() {
  clearTimeout(silence);
  silence = setTimeout(reconnect, 5000);
}

// A socket that died while the phone slept looks open until it is asked something.
function ping() {
  if (!document.hidden && send("?")) expectAnswer();
}

function wake() {
  if (document.hidden) return;
  refresh();
  ping();
}

if (socketPath) {
  // A tray may have been drawn just before a change that the page has already heard of.
  listen("htmx:afterSettle", ({ detail: { xhr } }) => {
    const drawnAt = xhr?.getResponseHeader("Scarbook-At");
    if (drawnAt && Number(drawnAt) < latestKnown()) refreshTray();
  });
  listen("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("offline", wake);
  addEventListener("pageshow", ({ persisted }) => persisted && wake());
  setInterval(ping, 15000);
  connect();
}
