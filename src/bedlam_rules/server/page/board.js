// The race: a row for each seat, the player's own first. Every screen of a game shows it.

import { laidDown, offerOf } from "./cards.js";
import { play } from "./connection.js";
import { $, button, colourBySeat, enable, isEnabled, look, make, redraw, setText } from "./dom.js";
import { fitBoard } from "./fit.js";
import { crown, drawLane, makeLane } from "./lane.js";

let rows = [];

/** `onOffer` is called with a seat whose offer is tapped. `chosen` is a seat to mark. */
export function drawBoard(update, { onOffer = null, chosen = null } = {}) {
  const { view } = update;
  if (rows.length !== view.pieces.length) rows = view.pieces.map((_, seat) => makeRow(seat));
  arrange(update);
  rows.forEach((row, seat) => {
    const piece = view.pieces[seat];
    row.item.classList.toggle("own", seat === update.seat);
    row.item.classList.toggle("chosen", seat === chosen);
    row.item.classList.toggle("winner", view.winners.includes(seat));
    row.item.style.setProperty("--done", Math.min(piece.progress / look.finish, 1));
    drawWho(row.who, update, seat);
    drawLane(row.lane, piece, update.events.filter((it) => it.type === "moved" && it.seat === seat));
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

// While swapping the seats keep their places. Afterwards the leaders come first.
function arrange({ view, seat: own }) {
  const lead = (seat) => (view.phase === "swapping" ? 0 : view.pieces[seat].progress);
  const isFirst = (seat) => (view.phase === "over" ? view.winners.includes(seat) : seat === own);
  const seats = rows.map((_, seat) => seat);
  seats.sort((a, b) => isFirst(b) - isFirst(a) || lead(b) - lead(a));
  redraw($("board"), seats, () => seats.map((seat) => rows[seat].item));
}

function position(progress) {
  const beyond = progress > look.finish ? ` +${progress - look.finish}` : "";
  return `${Math.min(progress, look.finish)}/${look.finish}${beyond}`;
}

function drawWho(who, update, seat) {
  const { progress, crowned } = update.view.pieces[seat];
  const mark = seat === update.seat ? look.labels.you : update.away.includes(seat) && look.labels.away;
  const [name, swaps] = [update.names[seat], update.swaps?.[seat]];
  redraw(who, [name, mark, progress, swaps], () => [
    make("bdi", "name", name),
    mark && make("small", "mark", mark),
    swaps && make("small", "swaps", swaps),
    Object.assign(make("span", "position", crowned && crown(), position(progress)), { dir: "ltr" }),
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
  offer.onclick = () => isEnabled(offer) && onOffer(seat);
}

function drawTurnEnd(row, update, seat) {
  const isScored = update.view.scores.length > 0;
  const option = update.options.find((it) => it.seat === seat);
  redraw(row.shown, isScored && [update.view.hands[seat], update.view.scores[seat]], () =>
    isScored ? laidDown(update, seat) : [],
  );
  setText(row.why, update.reasons?.[seat].join(" "));
  redraw(row.choice, option ?? null, () => [
    option && button(option.label, () => play({ action: option.action })),
  ]);
}
