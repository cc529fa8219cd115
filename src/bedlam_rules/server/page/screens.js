// What every screen shares: which one is shown, the clock, and notices.

import { $, enable, isEnabled, setText } from "./dom.js";

const SECTIONS = ["loading", "door", "elsewhere", "lobby", "game"];
const MILLISECONDS_TO_SETTLE = 700;
const MILLISECONDS_TO_SETTLE_FOR_SWAPPING = 350; // its timer is running
const LONGEST_SETTLING = 1500;
const KEYS_THAT_ACT = /^(.|Enter|Backspace)$/u;
const LAST_SECONDS = 5;

let settling, shownAt, noticeTimer;
let clock = null;

/** Shows a screen in its section, and tells whether that is a change. */
export function show(screen, section = screen) {
  const last = document.body.dataset.screen;
  if (screen === last) return false;
  document.body.dataset.screen = screen;
  shownAt = performance.now();
  for (const id of SECTIONS) $(id).hidden = id !== section;
  $("open-menu").hidden = section !== "lobby" && section !== "game";
  if (section !== "game") setText($("turn"), "");
  setClock(null);
  if (screen === "result") notice(""); // which would cover the winner's name
  if (last === "loading") endSettling();
  else settle(screen === "swapping" ? MILLISECONDS_TO_SETTLE_FOR_SWAPPING : MILLISECONDS_TO_SETTLE);
  return true;
}

// A tap or a key that was meant for the last screen must not land on this one. So a new screen
// takes none until the fingers have been still for a moment.
function settle(milliseconds) {
  clearTimeout(settling);
  enable($("screens"), false);
  settling = setTimeout(endSettling, milliseconds);
}

function endSettling() {
  clearTimeout(settling);
  $("screens").removeAttribute("aria-disabled");
}

function swallowWhileSettling(event) {
  if (isEnabled($("screens"))) return;
  event.preventDefault();
  event.stopPropagation();
  const mayWaitOn = performance.now() - shownAt < LONGEST_SETTLING; // or else the taps are for this one
  if (document.body.dataset.screen !== "swapping" && mayWaitOn) settle(MILLISECONDS_TO_SETTLE);
}

function swallowKey(event) {
  const isInGame = !$("game").hidden && !document.querySelector("dialog[open]");
  const isPlain = !(event.ctrlKey || event.metaKey || event.altKey);
  if (isInGame && isPlain && KEYS_THAT_ACT.test(event.key)) swallowWhileSettling(event);
}

for (const id of ["screens", "done"]) $(id).addEventListener("click", swallowWhileSettling, { capture: true });
addEventListener("keydown", swallowKey, { capture: true });

/** Counts down `seconds`. With `outOf`, the bar runs down too, and any excess is a countdown. */
export function setClock(seconds, { outOf = null, isRunning = true } = {}) {
  clock = seconds === null ? null : { seconds, outOf, isRunning, since: performance.now() };
  drawClock();
}

/** Holds the clock where it is, until it is next set. */
export function stopClock() {
  if (clock) setClock(secondsLeft(), { ...clock, isRunning: false });
}

function secondsLeft() {
  const passed = clock?.isRunning ? (performance.now() - clock.since) / 1000 : 0;
  return clock ? Math.max(clock.seconds - passed, 0) : 0;
}

function drawClock() {
  const startsIn = clock?.outOf ? Math.max(secondsLeft() - clock.outOf, 0) : 0;
  const left = startsIn ? clock.outOf : secondsLeft();
  $("countdown").hidden = !startsIn;
  setText($("starts-in"), String(Math.ceil(startsIn)));
  for (const id of ["clock", "pause"]) setText($(id), clock ? String(Math.ceil(left)) : "");
  $("timer").style.setProperty("--left", clock?.outOf ? left / clock.outOf : 0);
  document.body.classList.toggle("hurry", Boolean(clock?.outOf) && left <= LAST_SECONDS);
}

setInterval(drawClock, 100);

/** Shows a notice over the top of the screen: for some seconds, or else until the next. */
export function notice(text, seconds) {
  clearTimeout(noticeTimer);
  setText($("notice"), text);
  if (seconds) noticeTimer = setTimeout(() => notice(""), 1000 * seconds);
}

/** Says something to a screen reader alone. */
export function speak(text) {
  setText($("spoken"), text);
}

/** Moves the keyboard's focus to a new screen, unless the player is reading a dialog. */
export function focus(element) {
  if (!document.querySelector("dialog[open]")) element?.focus({ preventScroll: true });
}
