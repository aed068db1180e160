// The latest thing that concerns this reader shows for a moment, unless the card has it.

const news = document.getElementById("news");
if (!news) return;

let shown;
let fading;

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
