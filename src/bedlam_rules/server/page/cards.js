// A card's picture, at three sizes: a card to hold, a chip in a hand laid down, and a square.

import { look, make, measure, tint } from "./dom.js";

export const cardNamed = (name) => look.cards.find((it) => it.name === name);

function image(src) {
  return Object.assign(make("img", ""), { src, alt: "", draggable: false });
}

function picture({ name, picture, face, symbol }) {
  if (picture || face) return image(picture ?? face);
  const sign = symbol ?? [...name].slice(0, 3).join("");
  return make("span", !symbol || /^[\p{L}\p{N}]{2}/u.test(symbol) ? "letters" : "symbol", sign);
}

function colour(element, { fill, kept }) {
  element.style.setProperty("--fill", fill);
  element.style.setProperty("--tint", tint(fill, 0.22));
  element.classList.toggle("photo", Boolean(kept));
  if (kept) element.style.setProperty("--kept", `${kept[0]}% ${kept[1]}%`);
  return element;
}

export function card(name) {
  const kind = cardNamed(name);
  const shown = make("span", "picture", kind.face ? image(kind.face) : picture(kind));
  const label = make("bdi", "name", name);
  // Long words are set smaller, so that a name wraps between its words and is never cut short.
  label.style.setProperty("--longest", Math.max(...name.split(/[\s-]/).map((it) => it.length)));
  label.style.setProperty("--letters", name.length);
  const note = kind.note && make("bdi", "note-on-card", kind.note);
  if (kind.note?.includes("-")) note.classList.add("harmful");
  const caption = kind.caption && make("bdi", "caption", kind.caption);
  return measure(colour(make("span", kind.face ? "card whole" : "card", shown, label, caption, note), kind));
}

export function chip(name, className = "chip") {
  const element = colour(make("span", className, picture(cardNamed(name))), cardNamed(name));
  element.title = name;
  return element;
}

/** A hand as it was laid down at time-up, with its matches and its sets marked. */
export function laidDown({ view, sets }, seat) {
  const matching = [view.scores[seat].picture, ...look.wild];
  return view.hands[seat].map((name) => {
    const element = chip(name);
    element.classList.toggle("match", matching.includes(name));
    element.classList.toggle("in-set", sets[seat].includes(name));
    element.dataset.outcome = view.scores[seat].outcome;
    element.setAttribute("role", "img");
    element.setAttribute("aria-label", name);
    return element;
  });
}

/** The back of a card, with the number that are on offer. */
export function offerOf(count) {
  const element = make("span", "back", make("b", "", count));
  if (look.back) element.style.backgroundImage = `url("${look.back}")`;
  return element;
}
