// Hands htmx's posts over as moves, and retries the requests that it sends itself: reading, files,
// and posts marked data-asks, which change nothing. None of those is kept on the device.

import { explainForeign, isOurs, readRefusal } from "./answers.js";
import { draftsOf, dropDraft } from "./drafts.js";
import { emit, listen } from "./events.js";
import { saveTyping } from "./fields.js";
import { makeMove } from "./moves.js";
import * as outbox from "./outbox.js";
import { beginAnew, showRefusal } from "./refusals.js";

const { member, epoch, campaign } = document.body.dataset;
const RETRY_AFTER = [300, 1000, 3000];
const attempts = new WeakMap(); // element -> its request, until that succeeds

const isMove = ({ verb, elt, path, errors, triggeringEvent }) =>
  verb === "post" &&
  triggeringEvent &&
  !errors.length &&
  member &&
  path.startsWith(campaign) &&
  !elt.closest("[hx-encoding], [data-asks]");

listen("htmx:confirm", (event) => {
  const { elt, issueRequest } = event.detail;
  const attempt = attempts.get(elt) ?? {};
  if (attempt.busy && !elt.matches("[hx-trigger]")) return event.preventDefault();
  attempts.set(elt, Object.assign(attempt, { retries: 0, again: () => issueRequest(true) }));
});

listen("htmx:configRequest", (event) => {
  const { elt, path, formData, headers } = event.detail;
  if (isMove(event.detail)) {
    event.preventDefault();
    return makeMove(event.detail);
  }
  saveTyping();
  const attempt = attempts.get(elt) ?? {};
  const meaning = path + new URLSearchParams(formData);
  if (attempt.meaning !== meaning) attempt.key = outbox.randomWord() + outbox.randomWord();
  attempt.meaning = meaning;
  headers["Idempotency-Key"] = attempt.key;
  headers["X-CSRFToken"] = outbox.csrfToken();
  if (epoch) headers["Scarbook-Epoch"] = epoch;
});

// Listening on the request itself still works when a live update has removed its element.
listen("htmx:beforeSend", ({ detail: { elt, xhr, requestConfig } }) => {
  const attempt = attempts.get(elt) ?? {};
  attempt.busy = true;
  if (requestConfig.target.id === "tray-body" && !attempt.retries) emit("opening-tray");
  // What a page reads by itself, such as the terms of a class, leaves a refusal in sight.
  if (requestConfig.verb === "post" || !elt.matches("[hx-trigger]")) beginAnew(elt);
  emit("acting", { element: elt });
  const isAnswered = () => isOurs((name) => xhr.getResponseHeader(name));
  // Or htmx would swap a stranger's answer in, and obey its headers.
  const guard = (event) => event.detail.xhr === xhr && !isAnswered() && event.preventDefault();
  elt.addEventListener("htmx:beforeOnLoad", guard);
  xhr.addEventListener("loadend", () => elt.removeEventListener("htmx:beforeOnLoad", guard));
  xhr.addEventListener("readystatechange", () => {
    if (xhr.readyState !== XMLHttpRequest.DONE) return;
    const mayPass = !isAnswered() && xhr.status !== 413;
    if (mayPass && attempt.retries < RETRY_AFTER.length && elt.isConnected) {
      setTimeout(attempt.again, RETRY_AFTER[attempt.retries++]);
      setTimeout(() => elt.classList.add("htmx-request"));
      return;
    }
    attempt.busy = false;
    // Or choosing the same file again, for another of its pages, would be no change.
    for (const field of elt.querySelectorAll("[type=file][data-resets]")) field.value = "";
    if (!isAnswered()) return showRefusal(elt, explainForeign(xhr.status));
    if (xhr.status >= 300) return showRefusal(elt, readRefusal(xhr.responseText));
    attempt.meaning = null;
    if (xhr.getResponseHeader("HX-Redirect")) emit("leaving");
    if (requestConfig.verb === "post") draftsOf(elt).forEach(dropDraft);
  });
});
