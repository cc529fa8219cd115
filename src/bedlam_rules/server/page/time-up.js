// Time-up: the hands, the moves and the reasons, the player's own first.

import { drawBoard } from "./board.js";
import { cardNamed, chip, laidDown } from "./cards.js";
import { send } from "./connection.js";
import { $, enable, isEnabled, redraw, setText } from "./dom.js";
import { onKey } from "./keys.js";
import { focus, show, speak } from "./screens.js";

const MOST_CAPTIONS = 2;

export function drawTimeUp(update) {
  const { view, seat, game } = update;
  const isChoosing = update.options.length > 0;
  const isNew = show(isChoosing ? "choosing" : "time-up", "game");
  if (seat !== null) drawOwnStory(update, isChoosing);
  drawStatus(update, isChoosing);
  drawBoard(update);
  enable($("next"), view.phase === "moved" && !update.is_ready);
  $("next").onclick = () => isEnabled($("next")) && send({ next: true, game, turn: view.turn });
  if (isNew) {
    $("board").scrollTop = 0;
    focus($("verdict"));
  }
}

function drawOwnStory(update, isChoosing) {
  const { view, seat } = update;
  // A card in the hand is too small for all of its caption, and now is when it may be acted on.
  const captioned = [...new Set(view.hands[seat])].map(cardNamed).filter((it) => it.caption);
  const captions = captioned.slice(0, MOST_CAPTIONS).map((it) => `${it.name}: ${it.caption}`);
  const reasons = [...update.reasons[seat], ...captions].join(" ");
  setText($("verdict"), isChoosing ? update.headline : update.notes[seat]);
  setText($("reasons"), reasons);
  redraw($("laid-down"), [view.hands[seat], view.scores[seat]], () => laidDown(update, seat));
  speak(reasons);
}

// Whom the game is waiting for, or else the picture to collect next.
function drawStatus({ seat, waiting, headline, matching }, isChoosing) {
  const next = seat !== null && !waiting ? matching[0] : null;
  $("coming").hidden = !next;
  redraw($("next-picture"), next, () => [next && chip(next)]);
  setText($("awaited"), isChoosing ? "" : next ? headline : waiting);
}

// The focus starts on the verdict, for a screen reader. From there, keys scroll the board.
// Enter does nothing there, since it may have been meant for the last swap.
$("verdict").onkeydown = ({ key }) => {
  const screens = { ArrowDown: 0.2, ArrowUp: -0.2, PageDown: 0.9, PageUp: -0.9 }[key];
  if (screens) $("board").scrollBy(0, screens * $("board").clientHeight);
};

onKey("time-up", ({ key, repeat }) => key.toLowerCase() === "n" && !repeat && $("next").click());
