// The race: a row for each seat, the player's own first. Every screen of a game shows it.

import { cardNamed, chip, laidDown, offerOf } from "./cards.js";
import { play } from "./connection.js";
import { $, button, colourBySeat, enable, look, make, redraw, setText } from "./dom.js";
import { fitBoard } from "./fit.js";
import { crown, drawLane, makeLane, markLanding } from "./lane.js";

const FEW_SEATS = 6; // few enough to find on the screen without sorting

let rows = [];

/** `onOffer` is called with a seat whose offer is tapped. `chosen` is a seat to mark. */
export function drawBoard(update, { onOffer = null, chosen = null } = {}) {
  const { view } = update;
  if (rows.length !== view.pieces.length) rows = view.pieces.map((_, seat) => makeRow(seat));
  arrange(update);
  $("board").classList.toggle("crowded", rows.length > FEW_SEATS);
  rows.forEach((row, seat) => {
    const piece = view.pieces[seat];
    row.item.classList.toggle("own", seat === update.seat);
    row.item.classList.toggle("chosen", seat === chosen);
    row.item.classList.toggle("winner", view.winners.includes(seat));
    row.item.style.setProperty("--done", Math.min(piece.progress / look.finish, 1));
    drawWho(row.who, update, seat);
    drawLane(row.lane, piece, update.events.filter((it) => it.type === "moved" && it.seat === seat));
    redraw(row.track, piece.picture, () => [chip(piece.picture), make("span", "bar")]);
    const outlook = seat === update.seat && update.outlook;
    markLanding(row.lane, (outlook || update.options.find((it) => it.seat === seat))?.lands.square);
    drawOffer(row.offer, update, seat, onOffer);
    drawTurnEnd(row, update, seat);
  });
  fitBoard();
}

function makeRow(seat) {
  const parts = {
    who: make("div", "who"),
    lane: makeLane(),
    track: make("div", "track"),
    offer: make("button", "offer"),
    choice: make("div", "choice"),
    shown: make("div", "shown"),
    why: make("p", "why"),
  };
  return { ...parts, item: colourBySeat(make("li", "seat", ...Object.values(parts)), seat) };
}

// The seats keep their places until the result. In a crowd, the leaders come first at time-up too.
function arrange({ view, seat: own }) {
  const isSorted = view.phase === "over" || (view.phase !== "swapping" && rows.length > FEW_SEATS);
  const lead = (seat) => (isSorted ? view.pieces[seat].progress : 0);
  const isFirst = (seat) => (view.phase === "over" ? view.winners.includes(seat) : seat === own);
  const seats = rows.map((_, seat) => seat);
  seats.sort((a, b) => isFirst(b) - isFirst(a) || lead(b) - lead(a));
  redraw($("board"), seats, () => seats.map((seat) => rows[seat].item));
}

// How far a piece went past the finish is shown only if that set it apart from another finisher.
function position({ pieces, winners }, seat) {
  const beyond = pieces[seat].progress - look.finish;
  if (beyond < 0) return `${pieces[seat].progress}/${look.finish}`;
  const finishers = pieces.filter((it) => it.progress >= look.finish);
  return beyond > 0 && finishers.length > winners.length ? `🏁 +${beyond}` : "🏁";
}

/** A seat's place at the end of a game. Those who are level share a place. */
export function rank({ pieces, winners }, seat) {
  if (winners.includes(seat)) return 1;
  const isAhead = (piece, at) => winners.includes(at) || piece.progress > pieces[seat].progress;
  return 1 + pieces.filter(isAhead).length;
}

/** How far a piece has come in the turn just scored, with its bonuses, pushes and jumps. */
const stepsTaken = (view, seat) => view.pieces[seat].progress - view.pieces_before[seat].progress;

export function gainOf(steps) {
  if (steps === 0) return make("b", "steps", "0");
  return steps > 0 ? make("b", "steps gain", `+${steps}`) : make("b", "steps loss", `−${-steps}`);
}

function drawWho(who, update, seat) {
  const { view } = update;
  const isOver = view.phase === "over";
  const mark = seat === update.seat ? look.labels.you : update.away.includes(seat) && look.labels.away;
  const isReady = update.ready.includes(seat);
  const [name, swaps] = [update.names[seat], update.swaps?.[seat]];
  redraw(who, [name, mark, isReady, swaps, view.pieces, view.phase], () => [
    isOver && make("b", "rank", rank(view, seat)),
    make("bdi", "name", name),
    mark && make("small", "mark", mark),
    isReady && make("small", "ready", look.labels.ready),
    swaps && make("small", "swaps", swaps),
    !isOver && view.scores.length > 0 && gainOf(stepsTaken(view, seat)),
    make("span", "position", view.pieces[seat].crowned && crown(), make("bdi", "", position(view, seat))),
  ]);
}

// The button stays while offers come and go, so that neither a finger nor the focus loses it.
function drawOffer(offer, { view, names, seat: own }, seat, onOffer) {
  const count = view.calls[seat];
  const canTake = Boolean(count && onOffer) && seat !== own;
  redraw(offer, count, () => [count && offerOf(count)]);
  offer.setAttribute("aria-label", count ? `${names[seat]} ${look.offering[count]}` : names[seat]);
  offer.tabIndex = canTake ? 0 : -1;
  enable(offer, canTake);
  offer.onclick = () => onOffer?.(seat); // which says so if the offer has only just gone
}

// Time is short, so another player's move is put into words only if the hand does not show it.
function isPlainToSee(view, seat) {
  const { outcome, move, matches } = view.scores[seat];
  const hasExtras = view.hands[seat].some((name) => cardNamed(name).note);
  return outcome === "plain" && move === matches && move === stepsTaken(view, seat) && !hasExtras;
}

function drawTurnEnd(row, update, seat) {
  const isScored = update.view.scores.length > 0;
  const option = update.options.find((it) => it.seat === seat);
  redraw(row.shown, isScored && [update.view.hands[seat], update.view.scores[seat]], () =>
    isScored ? laidDown(update, seat) : [],
  );
  const needsWords = isScored && (update.view.winners.includes(seat) || !isPlainToSee(update.view, seat));
  setText(row.why, needsWords ? update.reasons[seat].join(" ") : "");
  redraw(row.choice, option ?? null, () => [
    option && button(labelOf(option, update.names[seat]), () => play({ action: option.action })),
  ]);
}

// A name is set apart, so that a number in it cannot run into the number of squares.
function labelOf({ label, note, action }, name) {
  const at = action.push === null ? -1 : label.indexOf(name);
  const words = at < 0 ? [label] : [label.slice(0, at), make("bdi", "whom", name), label.slice(at + name.length)];
  return make("span", "", ...words, note && make("small", "", note));
}
