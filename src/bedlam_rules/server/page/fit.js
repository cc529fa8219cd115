// Shares the board's space among the seats. The sizes are in pixels, and follow board.css.

import { $, look } from "./dom.js";

const SQUARE = { least: 22, usual: 30, most: 84 };
const AROUND_A_LANE = 32; // the name and the margins
const FOR_JUMPS = 16;
const FOR_A_HAND = 38; // once the hands are shown
const COLUMN = 380; // the narrowest, where there are two
const TILE = { width: 88, height: 46 };

export function fitBoard() {
  const board = $("board");
  const seats = board.children.length;
  if (!seats) return;
  const { screen } = document.body.dataset;
  const jumps = Object.keys(look.jumps).length ? FOR_JUMPS : 0;
  const around = AROUND_A_LANE + jumps + (screen === "time-up" || screen === "result" ? FOR_A_HAND : 0);
  const squareIn = (columns) => (board.clientHeight - 8) / Math.ceil(seats / columns) - around;

  let columns = squareIn(1) < SQUARE.usual && board.clientWidth >= 2 * COLUMN ? 2 : 1;
  const square = Math.min(Math.max(squareIn(columns), SQUARE.least), SQUARE.most);
  // Short of room while swapping, the others' lanes lose their jumps, and then become tiles.
  const isShort = screen === "swapping" && squareIn(columns) < SQUARE.least;
  const hasTiles = isShort && squareIn(columns) + (jumps * (seats - 1)) / seats < SQUARE.least;
  board.classList.toggle("short", isShort);
  if (hasTiles) {
    const down = Math.max(Math.floor((board.clientHeight - square - around) / TILE.height), 1);
    columns = Math.min(Math.max(Math.ceil((seats - 1) / down), 1), Math.floor(board.clientWidth / TILE.width));
  }
  board.classList.toggle("tiles", hasTiles);
  board.style.setProperty("--columns", columns);
  board.style.setProperty("--largest-square", `${Math.floor(square)}px`);
}

new ResizeObserver(fitBoard).observe($("board"));
