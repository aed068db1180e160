// Small conveniences that markup asks for by attribute.

// data-copy: plain http has no navigator.clipboard.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  document.getElementById(button.dataset.copy).select();
  if (document.execCommand("copy")) button.textContent = button.dataset.done;
});

// data-print: the policy on scripts forbids onclick.
document.addEventListener("click", ({ target }) => target.closest("[data-print]") && print());

// The server's suggestions go into the form as if typed, and the whole form stays a draft.
document.addEventListener("scarbook:fill", ({ target: { form }, detail: { fields } }) => {
  for (const field of form.querySelectorAll("[data-draft]")) {
    field.value = fields[field.name] ?? field.value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
});

// data-pair: the second tick sends the form.
document.addEventListener("change", ({ target: { form } }) => {
  if (form?.matches("[data-pair]") && form.querySelectorAll(":checked").length === 2) form.requestSubmit();
});

// Typing a number inside a chip chooses that chip.
for (const name of ["click", "input"]) {
  document.addEventListener(name, ({ target }) => {
    const radio = target.matches(".chip > [inputmode]") && target.parentNode.querySelector("[type=radio]");
    if (radio && !radio.checked) radio.click();
  }, true);
}

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("input")) return;
  // data-no-enter: the form's buttons are a choice, and Enter must not make it.
  if (event.target.matches("[data-no-enter]")) return event.preventDefault();
  // data-default: Enter presses this button while it is in sight, not the form's first.
  // data-suggests: within its own fieldset, this button comes before that one.
  const button = event.target.closest("fieldset")?.querySelector("[data-suggests]")
    ?? event.target.form?.querySelector("details[open] [data-default]");
  if (button) {
    event.preventDefault();
    button.click();
  }
});

// data-face: once no further digit could fit the die, move on to the next one.
document.addEventListener("input", ({ target }) => {
  if (!target.dataset.face || Number(target.value) * 10 <= Number(target.dataset.face)) return;
  target.closest("label").nextElementSibling?.querySelector("input").focus();
});

// data-sends-paste: pasting into the empty field is the whole of the job.
document.addEventListener("paste", ({ target }) => {
  if (target.matches("[data-sends-paste]") && !target.value) setTimeout(() => target.form.requestSubmit());
});
