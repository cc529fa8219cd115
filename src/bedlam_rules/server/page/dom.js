// Small tools for building the page, and the theme that it is dressed in.

export const $ = (id) => document.getElementById(id);
export const all = (selector) => [...document.querySelectorAll(selector)];

/** The host's description of the theme. A room may have another than the front page. */
export let look;

export function dress(newLook) {
  look = newLook;
  Object.assign(document.documentElement, { lang: look.language, dir: look.direction });
  document.title = $("title").textContent = look.name;
  for (const element of all("[data-label]")) setText(element, look.labels[element.dataset.label]);
  for (const element of all("[data-name]")) {
    element.setAttribute("aria-label", look.labels[element.dataset.name]);
  }
}

export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children.filter((child) => child || child === 0));
  return element;
}

export function button(label, onclick) {
  return Object.assign(make("button", "", label), { onclick, type: "button" });
}

export function setText(element, text) {
  if (element.textContent !== (text ?? "")) element.textContent = text ?? "";
}

/** Unlike `disabled`, this leaves the keyboard's focus where it is. */
export function enable(element, isEnabled) {
  element.setAttribute("aria-disabled", !isEnabled);
}

export const isEnabled = (element) => element.getAttribute("aria-disabled") !== "true";

/** Redraws a part only if its facts have changed, so that nothing is replaced under a finger. */
export function redraw(element, facts, draw) {
  const key = JSON.stringify(facts);
  if (element.drawnFrom === key && element.drawnIn === look) return;
  element.replaceChildren(...draw().filter(Boolean));
  Object.assign(element, { drawnFrom: key, drawnIn: look });
}

// Container units would do this, but they came only with iOS 16.
const sizes = new ResizeObserver((changes) => {
  for (const { target, contentRect } of changes) {
    if (!target.isConnected) sizes.unobserve(target);
    target.style.setProperty("--wide", `${contentRect.width}px`);
    target.style.setProperty("--tall", `${contentRect.height}px`);
  }
});

/** Keeps an element's size in `--wide` and `--tall`, for the styles of what is in it. */
export function measure(element) {
  sizes.observe(element);
  return element;
}

/** A `share` of a colour such as "#1565c0", mixed with white. color-mix() came only with iOS 16.2. */
export function tint(colour, share) {
  const parts = colour.match(/\w\w/g).map((it) => Math.round(255 - share * (255 - parseInt(it, 16))));
  return `rgb(${parts.join(" ")})`;
}

// White text on each of these has a contrast of at least 4.5.
const SEAT_COLOURS = [
  "#c62839", "#1565c0", "#1d7a3c", "#7b3fc4", "#b34d00", "#00747f", "#b8267f", "#6d5200",
  "#3949ab", "#55700d", "#8d3b2a", "#46586a", "#8e24aa", "#00694f", "#9c1c48", "#2f2f38",
];

export function colourBySeat(element, seat) {
  element.style.setProperty("--seat", SEAT_COLOURS[seat]);
  element.style.setProperty("--seat-tint", tint(SEAT_COLOURS[seat], 0.06));
  return element;
}
