// One seat's lane: its squares, its jumps, and the piece that goes out and comes home.

import { chip } from "./cards.js";
import { look, make, measure, redraw } from "./dom.js";

const MILLISECONDS_BEFORE_MOVING = 500;
const MILLISECONDS_A_SQUARE = 220;
const LONGEST_MOVE = 2500;

const farEnd = () => look.finish / 2;

export function makeLane() {
  const squares = make("div", "squares");
  const window = make("div", "window", make("div", "run", squares, make("i", "piece")));
  window.tabIndex = -1;
  const lane = measure(make("div", "lane", window));
  lane.setAttribute("aria-hidden", true);
  window.onscroll = () => markHiddenEnds(lane);
  new ResizeObserver(() => centre(lane, "instant")).observe(window);
  return lane;
}

/** `moves` are the events that brought the piece here, to be shown one after another. */
export function drawLane(lane, piece, moves) {
  const pictures = look.lanes[piece.lane];
  const marker = lane.querySelector(".piece");
  lane.style.setProperty("--squares", pictures.length);
  lane.classList.toggle("homeward", piece.crowned);
  lane.classList.toggle("with-jumps", Object.keys(look.jumps).length > 0);
  redraw(lane.querySelector(".squares"), piece.lane, () => pictures.map(square));
  [...lane.querySelectorAll(".square")].forEach((it, at) => it.classList.toggle("here", at === piece.square));
  redraw(marker, piece.crowned, () => [look.piece && figure(), piece.crowned && crown()]);
  marker.style.insetInlineStart = offset(piece.square);
  if (moves.length) animate(marker, moves);
  if (lane.square !== piece.square) {
    lane.square = piece.square;
    centre(lane, "smooth");
  }
}

/** Marks the square to which the hand or a bonus would take the piece, if there is one. */
export function markLanding(lane, landing) {
  lane.querySelectorAll(".square").forEach((it, at) => it.classList.toggle("landing", at === landing));
}

export function figure() {
  return Object.assign(make("img", "figure"), { src: look.piece, alt: "" });
}

export function crown() {
  if (look.crown) return Object.assign(make("img", "crown"), { src: look.crown, alt: "" });
  return make("i", "crown drawn");
}

// Both ways are always shown: the jumps of the way out above, and of the way home below.
function square(picture, at) {
  const element = chip(picture, "square");
  const ways = at === farEnd() ? { out: at } : { out: at, home: look.finish - at };
  for (const [way, progress] of Object.entries(ways)) {
    if (!(progress in look.jumps)) continue;
    const leap = look.jumps[progress] - progress;
    const label = make("bdi", "", leap > 0 ? `+${leap}` : `−${-leap}`);
    element.append(make("b", `jump ${way} ${leap > 0 ? "gain" : "loss"}`, label));
  }
  return element;
}

function offset(square) {
  return `${(100 * square) / (farEnd() + 1)}%`;
}

function animate(marker, moves) {
  if (matchMedia("(prefers-reduced-motion)").matches) return;
  const stops = [moves[0].before.square];
  for (const { before, after } of moves) {
    if (before.crowned !== after.crowned) stops.push(farEnd());
    stops.push(after.square);
  }
  const squares = stops.slice(1).reduce((sum, stop, at) => sum + Math.abs(stop - stops[at]), 0);
  marker.animate(
    stops.map((stop) => ({ insetInlineStart: offset(stop), easing: "ease-in-out" })),
    {
      delay: MILLISECONDS_BEFORE_MOVING,
      duration: Math.min((squares + 1) * MILLISECONDS_A_SQUARE, LONGEST_MOVE),
      fill: "backwards",
    },
  );
}

// A lane that is too long for the screen follows its piece.
function centre(lane, behavior) {
  const window = lane.firstChild;
  const along = ((lane.square + 0.5) / (farEnd() + 1)) * window.scrollWidth - window.clientWidth / 2;
  window.scrollTo({ left: look.direction === "rtl" ? -along : along, behavior });
  markHiddenEnds(lane);
}

function markHiddenEnds(lane) {
  const { scrollLeft, scrollWidth, clientWidth } = lane.firstChild;
  const SLACK = 4; // the piece's ring stands out past the last square
  lane.classList.toggle("more-before", Math.abs(scrollLeft) > SLACK);
  lane.classList.toggle("more-after", scrollWidth - clientWidth - Math.abs(scrollLeft) > SLACK);
}
