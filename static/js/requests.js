// Every htmx request: sent once however often it is tapped, retried safely, refused in place.

const RETRY_AFTER = [300, 1000, 3000];
const PATIENCE = 8000; // once the server has said why it cannot, the reader should hear it too
const attempts = new WeakMap(); // element -> its request, until that succeeds

// Phones on a LAN use plain http, which has no crypto.randomUUID.
const freshKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-").slice(0, 40);

// Signing in again in another tab renews the cookie, and leaves the page's own token stale.
document.addEventListener("scarbook:signing", ({ detail: { headers } }) => {
  headers["X-CSRFToken"] = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? document.body.dataset.csrf;
});

// On a fast network the first tap's answer is already under the finger when the second lands.
let lastTap = { time: -Infinity };
document.addEventListener("click", (event) => {
  const button = event.target.closest("button, a");
  if (!event.detail || !button || button.matches("[data-repeats]")) return;
  const near = Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y) < 12;
  if (near && event.timeStamp - lastTap.time < 350) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    lastTap = { time: event.timeStamp, x: event.clientX, y: event.clientY };
  }
}, true);

// A link, too, shows at once that it was taken.
document.addEventListener("click", ({ target }) => {
  const link = target.closest("a[href^='/']");
  link?.classList.add("htmx-request");
  setTimeout(() => link?.classList.remove("htmx-request"), 2000);
});

document.addEventListener("htmx:confirm", (event) => {
  const { elt, issueRequest } = event.detail;
  const attempt = attempts.get(elt) ?? {};
  if (attempt.busy && !elt.matches("[data-repeats], [hx-trigger]")) return event.preventDefault();
  attempts.set(elt, Object.assign(attempt, { retries: 0, began: performance.now(), again: () => issueRequest(true) }));
  const waitFor = [];
  emit("scarbook:preparing", { waitFor });
  if (!waitFor.length) return;
  event.preventDefault();
  attempt.busy = true;
  elt.classList.add("htmx-request");
  Promise.allSettled(waitFor).then(attempt.again);
});

document.addEventListener("htmx:configRequest", ({ detail: { elt, path, formData, headers } }) => {
  const attempt = attempts.get(elt) ?? {};
  const meaning = path + new URLSearchParams(formData);
  if (attempt.meaning !== meaning) Object.assign(attempt, { meaning, key: freshKey(), mayHaveLeft: false });
  attempt.mayHaveLeft ||= navigator.onLine;
  headers["Idempotency-Key"] = attempt.key;
  emit("scarbook:signing", { headers });
});

// Listening on the request itself still works when a live update has removed its element.
document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr } }) => {
  const attempt = attempts.get(elt) ?? {};
  const sent = elt.matches("form[data-resets]") && new FormData(elt);
  attempt.busy = true;
  emit("scarbook:sending", { element: elt });
  xhr.addEventListener("readystatechange", () => {
    if (xhr.readyState !== XMLHttpRequest.DONE) return;
    const unanswered = xhr.status === 0 || xhr.status >= 502;
    const explained = xhr.status === 503 && performance.now() - attempt.began > PATIENCE;
    if (unanswered && !explained && attempt.retries < RETRY_AFTER.length && elt.isConnected) {
      setTimeout(attempt.again, RETRY_AFTER[attempt.retries++]);
      setTimeout(() => elt.classList.add("htmx-request"));
      return;
    }
    attempt.busy = false;
    if (xhr.status >= 200 && xhr.status < 300) {
      attempt.meaning = null;
      emit("scarbook:sent", { element: elt });
      if (sent) empty(elt, sent);
      const at = Number(xhr.getResponseHeader("Scarbook-Moved"));
      if (at) emit("scarbook:moved", { at, element: elt, answered: xhr.status === 200 });
    } else {
      const { neverSent, safeAgain } = document.getElementById("alert").dataset;
      const message = xhr.status === 0 && !attempt.mayHaveLeft ? neverSent : null;
      const advice = xhr.status === 503 && safeAgain;
      emit("scarbook:refused", { element: elt, body: xhr.responseText, message, advice });
    }
  });
});

// Whatever was typed while the form was on its way stays.
function empty(form, sent) {
  const typedOn = [...form.querySelectorAll("[data-draft]")].map((field) => {
    const old = sent.get(field.name);
    return [field, field.value.startsWith(old) ? field.value.slice(old.length) : field.value];
  });
  form.reset();
  for (const [field, text] of typedOn) field.value = text;
}
