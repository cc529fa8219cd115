// The end of a game: who won, and everyone's place.

import { drawBoard, rank } from "./board.js";
import { chip } from "./cards.js";
import { send } from "./connection.js";
import { $, look, make, redraw, setText } from "./dom.js";
import { focus, show } from "./screens.js";

const PIECES_OF_CONFETTI = 18;

export function drawResult(update) {
  const isNew = show("result", "game");
  setText($("verdict"), withNamesUnbroken(update));
  drawOwnPlace(update);
  drawBoard(update);
  if (!isNew) return;
  $("board").scrollTop = 0;
  focus($("verdict"));
  throwConfetti();
}

// On a small screen, a loser's own row may be out of sight.
function drawOwnPlace({ view, seat, names }) {
  const hasLost = seat !== null && !view.winners.includes(seat);
  redraw($("own-place"), hasLost && [rank(view, seat), names[seat]], () =>
    hasLost ? [make("b", "rank", rank(view, seat)), " ", make("bdi", "", names[seat])] : [],
  );
}

function withNamesUnbroken({ headline, names }) {
  const NO_BREAK_SPACE = "\u00a0";
  return names.reduce((text, name) => text.replace(name, () => name.replaceAll(" ", NO_BREAK_SPACE)), headline);
}

function throwConfetti() {
  const pieces = Array.from({ length: PIECES_OF_CONFETTI }, (_, at) => {
    const piece = chip(look.cards[at % look.cards.length].name);
    piece.style.left = `${(100 * at) / PIECES_OF_CONFETTI}%`;
    piece.style.animationDelay = `${Math.random()}s`;
    piece.style.rotate = `${Math.random() - 0.5}turn`;
    piece.onanimationend = () => piece.remove();
    return piece;
  });
  $("confetti").replaceChildren(...pieces);
}

$("again").onclick = () => send({ again: true });
