// Shows times in the device's zone. The server keeps UTC.

import { listen, on } from "./events.js";

const language = document.documentElement.lang;
const clock = new Intl.DateTimeFormat(language, { timeStyle: "short", hourCycle: "h23" });
const calendar = new Intl.DateTimeFormat(language, { dateStyle: "medium" });
const both = new Intl.DateTimeFormat(language, {
  dateStyle: "short",
  timeStyle: "short",
  hourCycle: "h23",
});

// For the CSV and the copied recap, which no script can reach.
document.cookie = `zone=${encodeURIComponent(clock.resolvedOptions().timeZone)}; path=/; samesite=lax`;

function localise() {
  for (const time of document.querySelectorAll("time[datetime]")) {
    const date = new Date(time.dateTime);
    const isOld = "dated" in time.dataset && Date.now() - date > 12 * 3600_000;
    const text = (isOld ? both : "day" in time.dataset ? calendar : clock).format(date);
    if (time.textContent !== text) time.textContent = text;
  }
}

on("redrawn", localise);
listen("htmx:afterSettle", localise);
localise();
