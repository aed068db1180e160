// Hands back what was set aside: a notice says what it was, and may offer to send it after all.

import { writeParts } from "./describing.js";
import { byId, emit, on } from "./events.js";
import * as outbox from "./outbox.js";

const dates = new Intl.DateTimeFormat(document.documentElement.lang, {
  dateStyle: "medium",
  timeStyle: "short",
  hourCycle: "h23",
});

function noticeOf(item) {
  const notice = byId("unsent-notice").content.firstElementChild.cloneNode(true);
  const [again, drop] = notice.querySelectorAll("button");
  const words = notice.querySelector("textarea");
  const { label, choice, where = [], entries = [], made } = item;
  notice.id = `unsent-${item.key}`;
  writeParts(notice.querySelector("b"), [label, choice], ": ");
  notice.querySelector("span").textContent = item.refusal.message;
  writeParts(notice.querySelector(".hint"), [...where, ...entries, dates.format(made)], " · ");
  words.value = item.typed;
  if (!item.typed) words.remove();
  if (!item.asks) again.remove();
  again.addEventListener("click", () => {
    emit("sending-again", { item, button: again });
    outbox.sendAgain(item);
  });
  drop.addEventListener("click", () => outbox.discard(item));
  return notice;
}

function showNotices() {
  const notices = outbox.setAside().map((item) => byId(`unsent-${item.key}`) ?? noticeOf(item));
  for (const old of [...byId("unsent").children]) if (!notices.includes(old)) old.remove();
  byId("unsent").append(...notices.filter((notice) => !notice.isConnected));
}

// One that the server keeps failing on must not hold up the rest for good.
byId("waiting-skip")?.addEventListener("click", ({ target }) => {
  const [item] = outbox.waiting();
  if (!item) return;
  outbox.giveUpOn(item, { message: target.dataset.message });
  outbox.nudge();
});

if (document.body.dataset.member) on("outbox", showNotices);
