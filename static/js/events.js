// Gives the modules their shorthands, and the `scarbook:` events by which they hear from each other.

export const byId = (id) => document.getElementById(id);
export const listen = (name, listener, ...options) =>
  document.addEventListener(name, listener, ...options);
export const emit = (name, detail) =>
  document.dispatchEvent(new CustomEvent(`scarbook:${name}`, { detail }));
export const on = (name, listener) => listen(`scarbook:${name}`, ({ detail }) => listener(detail));
export const afterNextFrame = (work, ms = 0) => requestAnimationFrame(() => setTimeout(work, ms));
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
