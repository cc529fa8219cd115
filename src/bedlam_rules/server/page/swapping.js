// Swapping: the hand, and one main button.

import { drawBoard } from "./board.js";
import { card, cardNamed } from "./cards.js";
import { play, send } from "./connection.js";
import { $, enable, isEnabled, look, make, redraw, setText } from "./dom.js";
import { drawGoal, sizesOnOffer } from "./goal.js";
import { notePicksAsSent, picked, places, updateHand } from "./hand.js";
import { focus, notice, show, speak } from "./screens.js";

const KEYS = [..."1234567890qwerty"]; // one for each place in the largest hand

let latest; // the last update
let chosen = null; // a seat whose offer was tapped before the cards were picked
let sizesSeen = []; // that were on offer while the player was picking
let wasTooLate = false; // whether the last trade was meant for an offer that had gone

export function drawSwapping(update) {
  const isNew = show("swapping", "game");
  const swapsBefore = latest?.swapped?.times;
  latest = update;
  if (update.seat === null) return drawBoard(update);
  if (isNew || !update.view.calls[chosen]) chosen = null;
  if (isNew) wasTooLate = false;
  updateHand(update);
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
  drawGoal(latest, picked().length);
  setText($("swap-rules"), latest.reminder ?? look.swap_rules.join(" "));
  $("swap-rules").classList.toggle("reminder", Boolean(latest.reminder));
  drawHand();
  drawButtons();
  drawBoard(latest, { onOffer: takeOffer, chosen });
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

function drawButtons() {
  const count = picked().length;
  const needed = latest.view.calls[chosen];
  let label = look.labels.pick_cards;
  if (count) label = sizesOnOffer(latest).includes(count) ? look.accept[count] : look.call[count];
  else if (needed) label = look.pick[needed];
  else if (latest.view.own_call) label = `${wasTooLate ? look.labels.refused_no_call : ""} ${look.labels.offer_open}`;
  else if (latest.outlook.outcome === "penalty") label = look.labels.guide_set;
  // Giving a match away is allowed, but is seldom meant.
  const matches = picked().filter((place) => latest.matching.includes(place.name)).length;
  redraw($("trade"), [label, matches], () => [
    label,
    matches > 0 && make("bdi", "warning", `−${matches} ★`),
  ]);
  enable($("trade"), count > 0);
  enable($("withdraw"), Boolean(latest.view.own_call));
  $("done").setAttribute("aria-pressed", Boolean(latest.is_done));
}

function pick(at) {
  if (!canPick(places[at])) return notice(look.swap_rules.join(" "), 3);
  sizesSeen = [...(picked().length ? sizesSeen : []), ...sizesOnOffer(latest)];
  places[at].picked = !places[at].picked;
  if (picked().length > latest.view.calls[chosen]) chosen = null;
  draw();
}

// The host decides whether this takes an offer or makes one, by what is open when it arrives.
function trade() {
  const cards = picked().map((place) => place.name);
  if (!cards.length || !play({ trade: cards, caller: chosen })) return;
  notePicksAsSent();
  wasTooLate = sizesSeen.includes(cards.length);
  chosen = null;
  draw();
}

function takeOffer(seat) {
  const count = latest.view.calls[seat];
  if (!count) return notice(look.labels.refused_no_call, 2);
  chosen = seat;
  if (picked().length === count) trade();
  else notice(look.pick[count], 2);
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

addEventListener("keydown", (event) => {
  const isSwapping = document.body.dataset.screen === "swapping" && latest.seat !== null;
  const isTaken = event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]");
  if (!isSwapping || isTaken) return;
  // The row of digits gives other characters in some layouts, so its keys are known by position.
  const at = KEYS.indexOf(event.code.match(/^Digit(\d)$/)?.[1] ?? event.key.toLowerCase());
  const isOnOtherButton = event.target.matches("button:not(.place)");
  if (at >= 0 && at < places.length) {
    if (!event.repeat) pick(at);
    focus($("hand").children[at]);
  } else if (event.key === "Enter" && !isOnOtherButton) trade();
  else if (event.key === "Backspace") withdraw();
  else if (event.key.toLowerCase() === "n" && !event.repeat) $("done").click();
  else return;
  event.preventDefault();
});
