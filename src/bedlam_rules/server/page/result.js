// The end of a game: who won, and everyone's place.

import { drawBoard } from "./board.js";
import { chip } from "./cards.js";
import { send } from "./connection.js";
import { $, look, setText } from "./dom.js";
import { focus, show } from "./screens.js";

const PIECES_OF_CONFETTI = 18;

export function drawResult(update) {
  const isNew = show("result", "game");
  setText($("verdict"), update.headline);
  drawBoard(update);
  if (!isNew) return;
  $("board").scrollTop = 0;
  focus($("verdict"));
  throwConfetti();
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
