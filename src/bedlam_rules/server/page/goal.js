// Above the hand: the picture to collect, where the hand would lead, and the sizes on offer.

import { gainOf } from "./board.js";
import { chip, offerOf } from "./cards.js";
import { $, look, make, redraw, setText } from "./dom.js";

export function sizesOnOffer({ view, seat: own }) {
  const counts = view.calls.filter((count, seat) => count && seat !== own);
  return [...new Set(counts)].sort((a, b) => a - b);
}

export function drawGoal(update, cardsPicked) {
  const { outlook, matching, headline } = update;
  redraw($("wanted"), matching[0], () => [chip(matching[0])]);
  setText($("headline"), headline);
  $("headline").style.setProperty("--letters", headline.length);
  setText($("outlook"), outlook.note);
  $("own").dataset.outcome = outlook.outcome;
  drawLanding(update);
  drawSizes(update, cardsPicked);
  drawPartner(update);
}

// This is the whole move, with any jump or bounce, and the picture to collect after it.
function drawLanding({ view, seat, outlook: { lands } }) {
  const { lane, progress } = view.pieces[seat];
  const steps = lands.progress - progress;
  const picture = lands.progress >= look.finish ? null : look.lanes[lane][lands.square];
  redraw($("move"), [steps, picture], () => [
    gainOf(steps),
    steps !== 0 && make("i", "arrow", "›"),
    steps !== 0 && (picture ? chip(picture) : make("span", "home", "🏁")),
  ]);
}

function drawSizes(update, cardsPicked) {
  const sizes = sizesOnOffer(update);
  redraw($("sizes"), sizes, () => sizes.map(offerOf));
  sizes.forEach((size, at) => $("sizes").children[at].classList.toggle("fits", size === cardsPicked));
}

function drawPartner({ events, seat, names, swapped }) {
  const swap = events.findLast((it) => it.type === "swapped" && [it.a, it.b].includes(seat));
  if (swap) setText($("partner"), names[swap.a === seat ? swap.b : swap.a]);
  else if (!swapped.received.length) setText($("partner"), "");
}
