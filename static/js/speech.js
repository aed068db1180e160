// Tells screen readers of play through #spoken alone, which no swap touches, so they hear it once.

import { byId, listen, on } from "./events.js";

const spoken = byId("spoken");
const said = new Set(); // entry numbers
let preview = []; // the stakes and the odds, as last shown

function wordsOf(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (!node.matches?.(":not([aria-hidden=true], button)")) return "";
  if (node.matches("[role=img]")) return ` ${node.getAttribute("aria-label")}, `;
  const words = [...node.childNodes].map(wordsOf).join("");
  return node.matches("p, li") && /[^\s.!?:]\s*$/.test(words)
    ? `${words.trimEnd()}. `
    : ` ${words} `;
}

function say(node) {
  const line = document.createElement("p");
  line.textContent = wordsOf(node).replace(/\s+/g, " ").trim();
  spoken?.append(line);
  setTimeout(() => line.remove(), 10000);
}

on("redraw", ({ html }) => {
  const answer = Object.assign(document.createElement("template"), { innerHTML: html });
  for (const entry of answer.content.getElementById("to-say")?.content.children ?? []) {
    if (!said.has(entry.dataset.entry)) say(entry);
    said.add(entry.dataset.entry);
  }
});

// data-spoken: said whole whenever a choice changes it. A live region would say bare numbers.
function notePreview({ type }) {
  const parts = [...document.querySelectorAll("#tray [data-spoken]")];
  if (type === "scarbook:redrawn")
    for (const part of parts) if (!preview.includes(wordsOf(part))) say(part);
  preview = parts.map(wordsOf);
}
for (const name of ["scarbook:redrawn", "htmx:afterSwap"]) listen(name, notePreview);
