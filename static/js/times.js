// The server keeps UTC; the reader's device knows the time zone.

const language = document.documentElement.lang;
const clock = new Intl.DateTimeFormat(language, { timeStyle: "short", hourCycle: "h23" });
const calendar = new Intl.DateTimeFormat(language, { dateStyle: "medium" });

function localise() {
  for (const time of document.querySelectorAll("time[datetime]")) {
    const text = ("day" in time.dataset ? calendar : clock).format(new Date(time.dateTime));
    if (time.textContent !== text) time.textContent = text;
  }
}

document.addEventListener("scarbook:redrawn", localise);
document.addEventListener("htmx:afterSettle", localise);
localise();
