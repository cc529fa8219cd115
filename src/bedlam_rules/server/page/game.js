// A game's frame: the turn, the clock and the news. Each phase then has a screen of its own.

import { $, make, setText } from "./dom.js";
import { drawResult } from "./result.js";
import { setClock } from "./screens.js";
import { drawSwapping } from "./swapping.js";
import { drawTimeUp } from "./time-up.js";

const LINES_OF_NEWS = 30;

let game;

export function drawGame(update) {
  const { phase } = update.view;
  if (phase === "swapping") drawSwapping(update);
  else if (phase === "over") drawResult(update);
  else drawTimeUp(update);

  setText($("turn"), update.turn);
  const outOf = phase === "swapping" ? update.seconds : null;
  setClock(phase === "over" ? null : update.starts_in + update.seconds_left, { outOf, isRunning: update.running });

  if (update.game !== game) $("news").replaceChildren();
  game = update.game;
  for (const line of update.news) $("news").prepend(make("li", "", line));
  while ($("news").children.length > LINES_OF_NEWS) $("news").lastChild.remove();
}
