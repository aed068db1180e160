// The latest thing that concerns this reader shows for a moment, unless the card has it.
// Screen readers hear of play from #spoken alone, which no swap touches, and so hear it once.

const news = document.getElementById("news");
if (!news) return;

const spoken = document.getElementById("spoken");
const said = new Set(); // entry numbers
let preview; // the odds, as last shown
let shown;
let fading;

function wordsOf(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (!node.matches?.(":not([aria-hidden=true], button)")) return "";
  if (node.matches("[role=img]")) return ` ${node.getAttribute("aria-label")}, `;
  const words = [...node.childNodes].map(wordsOf).join("");
  return node.matches("p, li") && /[^\s.!?:]\s*$/.test(words) ? `${words.trimEnd()}. ` : ` ${words} `;
}

function say(node) {
  const line = document.createElement("p");
  line.textContent = wordsOf(node).replace(/\s+/g, " ").trim();
  spoken.append(line);
  setTimeout(() => line.remove(), 10000);
}

document.addEventListener("scarbook:redraw", ({ detail: { html } }) => {
  const answer = Object.assign(document.createElement("template"), { innerHTML: html });
  for (const entry of answer.content.getElementById("to-say")?.content.children ?? []) {
    if (!said.has(entry.dataset.entry)) say(entry);
    said.add(entry.dataset.entry);
  }
});

// data-spoken: said whole whenever a choice changes it. A live region would say bare numbers.
function notePreview({ type }) {
  const part = document.querySelector("#tray [data-spoken]");
  if (part && type === "scarbook:redrawn" && wordsOf(part) !== preview) say(part);
  preview = part && wordsOf(part);
}
for (const name of ["scarbook:redrawn", "htmx:afterSwap"]) document.addEventListener(name, notePreview);

document.addEventListener("scarbook:redrawn", () => {
  const toast = news.firstElementChild;
  if (!toast) return;
  if (document.querySelector(`[data-card="${toast.dataset.entry}"]`)) return toast.remove();
  if (shown === toast.id) return;
  shown = toast.id;
  clearTimeout(fading);
  fading = setTimeout(() => news.replaceChildren(), toast.querySelector(".harm") ? 8000 : 4000);
});

document.addEventListener("htmx:afterSwap", () => {
  if (document.querySelector("[data-card]")) news.replaceChildren();
});
