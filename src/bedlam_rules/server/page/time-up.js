// Time-up and the end of a game: the hands, the moves and the reasons, the player's own first.

import { drawBoard } from "./board.js";
import { laidDown } from "./cards.js";
import { send } from "./connection.js";
import { $, enable, isEnabled, redraw, setText } from "./dom.js";
import { focus, show, speak } from "./screens.js";

export function drawTimeUp(update) {
  const { view, seat, game } = update;
  const isChoosing = update.options.length > 0;
  const verdict = isChoosing || seat === null ? update.headline : update.notes[seat];
  draw(update, isChoosing ? "choosing" : "time-up", verdict);
  enable($("next"), view.phase === "moved" && !update.is_ready);
  $("next").onclick = () => isEnabled($("next")) && send({ next: true, game, turn: view.turn });
}

export function drawResult(update) {
  draw(update, "result", update.headline);
}

function draw(update, screen, verdict) {
  const { view, seat } = update;
  const isNew = show(screen, "game");
  const reasons = seat === null ? "" : update.reasons[seat].join(" ");
  setText($("verdict"), verdict);
  setText($("reasons"), reasons);
  setText($("status"), update.waiting ?? (screen === "time-up" && seat !== null ? update.headline : ""));
  redraw($("laid-down"), [view.hands[seat], view.scores[seat]], () =>
    seat === null ? [] : laidDown(update, seat),
  );
  drawBoard(update);
  speak(reasons);
  if (isNew) {
    $("board").scrollTop = 0;
    focus($("verdict"));
  }
}

$("again").onclick = () => send({ again: true });
