// Above the hand: the picture to collect, where the hand would lead, and the sizes on offer.

import { gainOf } from "./board.js";
import { chip, offerOf } from "./cards.js";
import { $, button, look, make, measure, redraw, setText } from "./dom.js";

measure($("goal"));

function sizesOnOffer({ view, seat: own }) {
  const counts = view.calls.filter((count, seat) => count && seat !== own);
  return [...new Set(counts)].sort((a, b) => a - b);
}

/** `onSize` is called with a size on offer that is tapped. */
export function drawGoal(update, cardsPicked, onSize) {
  const { outlook, matching, headline } = update;
  redraw($("wanted"), matching[0], () => [chip(matching[0])]);
  setText($("headline"), headline);
  $("headline").style.setProperty("--letters", headline.length);
  setText($("outlook"), outlook.note);
  $("own").dataset.outcome = outlook.outcome;
  drawLanding(update);
  drawSizes(update, cardsPicked, onSize);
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

function drawSizes(update, cardsPicked, onSize) {
  const sizes = sizesOnOffer(update);
  redraw($("sizes"), sizes, () =>
    sizes.map((size) => {
      const element = button(offerOf(size), () => onSize(size));
      element.setAttribute("aria-label", `${look.labels.on_offer}: ${size}`);
      return element;
    }),
  );
  sizes.forEach((size, at) => $("sizes").children[at].classList.toggle("fits", size === cardsPicked));
}

function drawPartner({ events, seat, names, swapped }) {
  const swap = events.findLast((it) => it.type === "swapped" && [it.a, it.b].includes(seat));
  if (swap) setText($("partner"), names[swap.a === seat ? swap.b : swap.a]);
  else if (!swapped.received.length) setText($("partner"), "");
}
