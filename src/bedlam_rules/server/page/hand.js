// The places in the player's hand. A swap changes only the places of the cards that were given,
// so the rest never move under a finger, and stay picked.

/** Each is `{ name, picked, offered, received }`. `sent` marks those of the last trade. */
export let places = [];

let turn, swaps;

export function updateHand({ game, view, seat, swapped }) {
  const hand = view.hands[seat];
  const isSameTurn = turn === `${game} ${view.turn} ${seat}`;
  if (!isSameTurn) places = hand.map((name) => ({ name }));
  if (isSameTurn && swapped.times !== swaps) {
    for (const place of find(swapped.gave, (it) => 2 * Boolean(it.sent) + Boolean(it.offered))) {
      place.name = null;
    }
  }
  const refilled = refill(hand);
  if (!isSameTurn || swapped.times !== swaps) {
    mark("received", find(swapped.received, (it) => refilled.includes(it)));
  }
  const offered = view.own_call?.cards ?? [];
  mark("offered", find(offered, (it) => 2 * Boolean(it.sent) + Boolean(it.offered)));
  [turn, swaps] = [`${game} ${view.turn} ${seat}`, swapped.times];
}

export const picked = () => places.filter((place) => place.picked);

export function notePicksAsSent() {
  for (const place of places) Object.assign(place, { sent: place.picked, picked: false });
}

/** For a trade that was refused. */
export function pickTheSentAgain() {
  for (const place of places) place.picked ||= place.sent;
}

/** A place for each of these cards that is held. Among cards alike, the highest `rank` is taken. */
function find(names, rank) {
  const left = [...places].sort((a, b) => rank(b) - rank(a));
  return names.flatMap((name) => {
    const at = left.findIndex((place) => place.name === name);
    return at < 0 ? [] : left.splice(at, 1);
  });
}

/** Puts the cards that have no place where others have gone, and gives those places. */
function refill(hand) {
  const kept = find(hand, (place) => Boolean(place.picked));
  const arrived = [...hand];
  for (const place of kept) arrived.splice(arrived.indexOf(place.name), 1);
  places = places.map((place) => (kept.includes(place) ? place : { name: arrived.shift() }));
  return places.filter((place) => !kept.includes(place));
}

function mark(flag, marked) {
  for (const place of places) place[flag] = marked.includes(place);
}
