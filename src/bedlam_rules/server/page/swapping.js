// Swapping: the hand, and one main button.

import { drawBoard } from "./board.js";
import { card, cardNamed } from "./cards.js";
import { play, send } from "./connection.js";
import { $, enable, isEnabled, look, make, redraw, setText } from "./dom.js";
import { drawGoal } from "./goal.js";
import { notePicksAsSent, pickTheSentAgain, picked, places, updateHand } from "./hand.js";
import { onKey } from "./keys.js";
import { focus, notice, show, speak } from "./screens.js";

const KEYS = [..."1234567890qwerty"]; // one for each place in the largest hand
const MILLISECONDS_TO_AIM = 1500; // a tap this soon after an offer went was meant for it
const OFFER_HAS_GONE = ["no_call", "unequal_swap"];

let latest; // the last update
let chosen = null; // `{ seat, count }` of an offer that was tapped
const lastOffered = []; // by seat, when it was last seen to have an offer

export function drawSwapping(update) {
  const isNew = show("swapping", "game");
  const swapsBefore = latest?.swapped?.times;
  latest?.view.calls.forEach((count, seat) => count && (lastOffered[seat] = performance.now()));
  latest = update;
  if (update.seat === null) return drawBoard(update);
  if (isNew) chosen = null;
  updateHand(update);
  const wasRefused = OFFER_HAS_GONE.includes(update.refused?.code);
  if (wasRefused) pickTheSentAgain();
  if (wasRefused || (chosen && update.view.calls[chosen.seat] !== chosen.count)) {
    chosen = null;
    notice(look.labels.offer_gone, 2);
  }
  draw();
  if (isNew) {
    $("board").scrollTop = 0;
    focus($("hand"));
    speak(update.headline);
  } else if (update.swapped.times !== swapsBefore) {
    speak(`${look.labels.card_new}: ${update.swapped.received.join(", ")}. ${update.outlook.note}`);
  }
}

function draw() {
  drawGoal(latest, picked().length, (size) => takeOffer(firstToOffer(size)));
  setText($("swap-rules"), latest.reminder ?? look.swap_rules.join(" "));
  $("swap-rules").classList.toggle("reminder", Boolean(latest.reminder));
  drawHand();
  drawButtons();
  drawBoard(latest, { onOffer: takeOffer, chosen: chosen?.seat });
}

function canPick(place) {
  const others = picked().filter((it) => it !== place);
  const clashes = cardNamed(place.name).not_with;
  return others.length < look.largest_swap && !others.some((it) => clashes.includes(it.name));
}

// The buttons outlast the cards on them, so the keyboard's focus stays through a swap.
function drawHand() {
  const hand = $("hand");
  hand.style.setProperty("--across", places.length > 4 ? Math.ceil(places.length / 2) : places.length);
  hand.classList.toggle("large", places.length > 10);
  redraw(hand, places.length, () =>
    places.map((_, at) => Object.assign(make("button", "place"), { onclick: () => pick(at) })),
  );
  places.forEach((place, at) => {
    const element = hand.children[at];
    const isMatch = latest.matching.includes(place.name);
    const isInSet = latest.outlook.sets.includes(place.name);
    const state = place.offered ? "offered" : place.received ? "new" : null;
    const tags = [isInSet && "set", state].filter(Boolean);
    redraw(element, [place.name, isMatch, tags], () => [
      card(place.name),
      isMatch && make("span", "star", "★"),
      make("span", "tags", ...tags.map((tag) => make("span", tag, look.labels[`card_${tag}`]))),
      make("kbd", "", KEYS[at]),
    ]);
    const words = [place.name, cardNamed(place.name).note, isMatch && "★"];
    words.push(...tags.map((tag) => look.labels[`card_${tag}`]));
    element.setAttribute("aria-label", words.filter(Boolean).join(", "));
    element.setAttribute("aria-keyshortcuts", KEYS[at]);
    element.setAttribute("aria-pressed", Boolean(place.picked));
    element.className = ["place", isMatch && "match", ...tags].filter(Boolean).join(" ");
    enable(element, canPick(place));
  });
}

function firstToOffer(count) {
  return latest.queue.find((seat) => seat !== latest.seat && latest.view.calls[seat] === count);
}

/** The seat with which the main button would swap. With none, it makes an offer. */
const partner = () => chosen?.seat ?? firstToOffer(picked().length);

const canTrade = () => picked().length > 0 && (!chosen || chosen.count === picked().length);

function drawButtons() {
  const count = picked().length;
  const name = canTrade() && latest.names[partner()];
  let label = look.labels.pick_cards;
  if (canTrade()) label = name ? look.accept[count] : look.call[count];
  else if (chosen) label = look.pick[chosen.count];
  else if (latest.is_done) label = latest.waiting ?? look.labels.button_done;
  else if (latest.view.own_call) label = look.labels.offer_open;
  else if (latest.outlook.outcome === "penalty") label = look.labels.guide_set;
  // Giving a match away is allowed, but is seldom meant.
  const matches = picked().filter((place) => latest.matching.includes(place.name)).length;
  redraw($("trade"), [label, name, matches], () => [
    make("span", "", label),
    name && make("bdi", "with", name),
    matches > 0 && make("bdi", "warning", `−${matches} ★`),
  ]);
  enable($("trade"), canTrade());
  enable($("withdraw"), Boolean(latest.view.own_call));
  $("done").setAttribute("aria-pressed", Boolean(latest.is_done));
}

function pick(at) {
  if (!canPick(places[at])) return notice(look.swap_rules.join(" "), 3);
  places[at].picked = !places[at].picked;
  if (places[at].picked && picked().length > chosen?.count) chosen = null;
  draw();
}

// A swap is with the player whom the button names, or with nobody. An offer is for anyone, so
// the host makes a swap of it if one of that size has come in meanwhile.
function trade() {
  if (!canTrade()) return;
  const [cards, caller] = [picked().map((place) => place.name), partner()];
  if (!play(caller === undefined ? { trade: cards } : { action: { type: "accept", caller, cards } })) return;
  notePicksAsSent();
  chosen = null;
  draw();
}

function takeOffer(seat) {
  const count = latest.view.calls[seat];
  if (!count) {
    if (performance.now() - lastOffered[seat] < MILLISECONDS_TO_AIM) notice(look.labels.offer_gone, 2);
    return;
  }
  const isSecondTap = chosen?.seat === seat && !canTrade();
  chosen = isSecondTap ? null : { seat, count };
  if (chosen && canTrade()) trade();
  else if (chosen) speak(look.pick[count]); // which the main button now says
  draw();
}

function withdraw() {
  if (isEnabled($("withdraw"))) play({ action: { type: "withdraw" } });
}

$("trade").onclick = trade;
$("withdraw").onclick = withdraw;
$("done").onclick = () => {
  send({ done: !latest.is_done, game: latest.game, turn: latest.view.turn });
};

onKey("swapping", (event) => {
  if (latest.seat === null) return false;
  // The row of digits gives other characters in some layouts, so its keys are known by position.
  const at = KEYS.indexOf(event.code.match(/^Digit(\d)$/)?.[1] ?? event.key.toLowerCase());
  const isOnOtherButton = event.target.matches("button:not(.place)");
  if (at >= 0 && at < places.length) {
    if (!event.repeat) pick(at);
    focus($("hand").children[at]);
  } else if (event.key === "Enter" && !isOnOtherButton) trade();
  else if (event.key === "Backspace") withdraw();
  else if (event.key.toLowerCase() === "n" && !event.repeat) $("done").click();
  else return false;
  return true;
});
