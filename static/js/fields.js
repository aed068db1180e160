// Fields that save in place, one at a time, and drafts that outlive a reload.
// A field's defaultValue is the text that it started from, and the server merges against that.

const IDLE = 1500;
const saving = new Map(); // field -> its request
const timers = new WeakMap();

const isText = (field) => field.matches("textarea, input:not([type=checkbox])");
const isNumber = (field) => field.matches("[data-tally], [inputmode=numeric]");
const valueOf = (field) => (field.type === "checkbox" ? String(field.checked) : field.value);

const drafts = {
  name(field) {
    const place = field.dataset.edit ?? `${field.form.getAttribute("hx-post")}#${field.id || field.name}`;
    return `draft:${document.body.dataset.member}:${place}`;
  },
  read(field) {
    try { return JSON.parse(localStorage.getItem(this.name(field))); } catch { return null; }
  },
  write(field, draft) {
    try {
      if (draft) localStorage.setItem(this.name(field), JSON.stringify(draft));
      else localStorage.removeItem(this.name(field));
    } catch { /* storage is off or full: the text is still in its field */ }
  },
};

function later(field, delay) {
  clearTimeout(timers.get(field));
  timers.set(field, setTimeout(() => save(field), delay));
}

function draftOf(field) {
  const earlier = drafts.read(field);
  if (earlier?.value === valueOf(field) && earlier.base === field.defaultValue) return earlier;
  const key = crypto.getRandomValues(new Uint32Array(3)).join("-");
  return { value: valueOf(field), base: field.defaultValue, key };
}

function post(url, { value, base, key }) {
  const body = new FormData();
  body.set("value", value);
  if (base !== null) body.set("base", base);
  const headers = { "HX-Request": "true", "Idempotency-Key": key };
  emit("scarbook:signing", { headers });
  // keepalive lets the save finish when the tap that ended the typing was on a link.
  return fetch(url, { method: "POST", body, headers, keepalive: body.get("value").length < 15000, signal: AbortSignal.timeout(8000) });
}

function save(field) {
  if (saving.has(field)) return later(field, 100);
  saving.set(field, send(field).finally(() => saving.delete(field)));
}

async function send(field) {
  if (isText(field) && field.value === field.defaultValue) {
    drafts.write(field, null);
    return emit("scarbook:sending", { element: field });
  }
  const draft = draftOf(field);
  if (isText(field)) drafts.write(field, draft);
  field.dataset.unsaved = "";
  let body;
  try {
    const response = await post(field.dataset.edit, isText(field) ? draft : { ...draft, base: null });
    if (response.status === 503) body = await response.text();
    if (response.status >= 500) throw new Error("unavailable");
    if (!response.ok) {
      // A refused "-500" must not be paid later, when the purse happens to hold it.
      if (isNumber(field) || !draft.value.trim()) drafts.write(field, null);
      if (!isText(field)) delete field.dataset.unsaved;
      return emit("scarbook:refused", { element: field, body: await response.text() });
    }
    if (isText(field)) field.defaultValue = draft.value;
    const typedOn = valueOf(field) !== draft.value;
    drafts.write(field, typedOn && isText(field) ? draftOf(field) : null);
    delete field.dataset.unsaved;
    if (isNumber(field) && !typedOn && field === document.activeElement) field.select();
    emit("scarbook:sending", { element: field });
    emit("scarbook:moved", { at: Number(response.headers.get("Scarbook-Moved")), element: field });
  } catch {
    const { unsaved } = document.getElementById("alert").dataset;
    emit("scarbook:refused", { element: field, body, message: unsaved, advice: unsaved });
    later(field, 3000);
  }
}

document.addEventListener("input", ({ target: field }) => {
  if (field.matches("[data-draft]")) drafts.write(field, field.value && { value: field.value });
  if (!field.matches("[data-edit]") || !isText(field)) return;
  // Half a number is another number, so those wait until the field is left.
  if (isNumber(field)) return;
  drafts.write(field, draftOf(field));
  if (field.matches("textarea:not([data-on-leaving])")) later(field, IDLE);
});

document.addEventListener("change", ({ target: field }) => {
  if (field.matches("[data-edit]")) save(field);
});

// A typed number replaces the one that is there.
document.addEventListener("focusin", ({ target }) => {
  if (isNumber(target)) target.select();
});

function saveWhatIsBeingTyped() {
  const field = document.activeElement;
  const typing = field?.matches("[data-edit]:not([aria-invalid])") && isText(field);
  if (typing && field.value !== field.defaultValue) save(field);
}

document.addEventListener("visibilitychange", () => document.hidden && saveWhatIsBeingTyped());

// A move waits for the words typed just before it.
document.addEventListener("scarbook:preparing", ({ detail: { waitFor } }) => {
  saveWhatIsBeingTyped();
  waitFor.push(...saving.values());
});

document.addEventListener("scarbook:sent", ({ detail: { element } }) => {
  element.closest("form")?.querySelectorAll("[data-draft]").forEach((field) => drafts.write(field, null));
});

function restore(root) {
  for (const field of root.querySelectorAll("[data-edit]:enabled, [data-draft]")) {
    const draft = isText(field) && drafts.read(field);
    if (!draft) continue;
    if (field.dataset.edit) field.defaultValue = draft.base;
    field.value = draft.value;
    if (field.dataset.edit) save(field);
  }
}

document.addEventListener("htmx:afterSwap", ({ target }) => restore(target));

// Words left unsent in a tray, or on another page, are sent from this one.
async function sendLeftovers() {
  const prefix = `draft:${document.body.dataset.member}:`;
  const inSight = new Set([...document.querySelectorAll("[data-edit]")].map((field) => drafts.name(field)));
  for (const [name, stored] of Object.entries(localStorage)) {
    const draft = name.startsWith(prefix) && !inSight.has(name) && JSON.parse(stored);
    if (!draft.key || draft.refused) continue;
    const { ok, status } = await post(name.slice(prefix.length), draft);
    if (ok) localStorage.removeItem(name);
    else if (status < 500) localStorage.setItem(name, JSON.stringify({ ...draft, refused: true }));
  }
}

// Once the other scripts are listening.
queueMicrotask(() => {
  restore(document);
  sendLeftovers().catch(() => { /* they keep until the next page */ });
});
