// Which room the page is in, and which screen shows each update.

import { ask, connect, disconnect, leaveWhenPossible, send } from "./connection.js";
import { $, all, dress, look, make, setText } from "./dom.js";
import { closeDoor, showDoor } from "./door.js";
import { drawGame } from "./game.js";
import { openHelp } from "./help.js";
import { drawInvitations } from "./invitation.js";
import { drawLobby } from "./lobby.js";
import { device, ofThisGame, tab } from "./memory.js";
import { notice, show, stopClock } from "./screens.js";
import { drawSeats } from "./seats.js";

const MILLISECONDS_TO_RETRY = 2000;
const ENDS_A_TOKEN = ["unknown_token", "removed", "claim_refused", "seat_in_use", "full"];

// A chat app may take the full stop after a link for a part of it.
let room = location.hash.slice(1).match(/^[\w-]*/)[0];
let latest; // the last update
let isCutOff = false;
let isJoining = false; // until the first update
let wasFull; // as the invitation was last drawn

export function run(firstLook) {
  dress(firstLook);
  $("open-help").hidden = false;
  $("open-help").onclick = $("door-help").onclick = () => openHelp((latest?.lobby ?? latest?.view)?.level);
  $("open-menu").onclick = () => {
    askToLeave(false);
    listRecords();
    $("menu").showModal();
  };
  $("leave").onclick = () => {
    if (isWatching()) leave();
    else if (latest?.awaiting_seat) giveUpSeat();
    else askToLeave(true);
  };
  $("stay").onclick = () => $("menu").close();
  $("leave-now").onclick = giveUpSeat;
  $("play-here").onclick = () => enter({ room, token: device.get(room) ?? undefined });
  $("watch-here").onclick = () => enter({ room, watch: true });
  for (const sit of all(".sit")) sit.onclick = () => stopWatching();
  addEventListener("hashchange", () => location.reload());

  document.addEventListener("visibilitychange", keepAwake);

  const hello = helloAgain();
  if (hello) enter(hello);
  else goToDoor();
}

const isWatching = () => room !== "" && tab.get("watching") === room;

/** The hello of someone who has been in this room before. A token is kept under its room's name. */
function helloAgain() {
  if (isWatching()) return { room, watch: true };
  // A new tab may be meant for a television, so it does not take a seat that is being played.
  const unless_playing = tab.get("playing") !== room;
  return room && device.get(room) ? { room, token: device.get(room), unless_playing } : null;
}

function enter(hello) {
  isJoining = "name" in hello;
  connect(hello, { welcome, update, closed, lost });
}

function goToDoor({ note = "", helloOnceOpen = null, mayGoIn = !note } = {}) {
  disconnect();
  setCutOff("");
  $("menu").close();
  latest = undefined;
  drawSeats();
  showDoor({ room, note, helloOnceOpen, mayGoIn, enter });
}

function welcome(message) {
  closeDoor();
  if (room !== message.room) history.pushState(history.state, "", `#${message.room}`);
  room = message.room;
  tab.set("watching", message.token ? null : room);
  tab.set("playing", message.token ? room : null);
  if (message.token) {
    device.set(room, message.token);
    device.set(ofThisGame("last room"), room);
  }
  device.set(ofThisGame("key"), null);
  if (JSON.stringify(message.look) !== JSON.stringify(look)) dress(message.look);
  setCutOff("");
  keepAwake();
  wasFull = undefined;
  return message.token ? { room, token: message.token } : { room, watch: true };
}

function update(message) {
  const hasJustJoined = isJoining && message.lobby; // which would be the only notice
  isJoining = false;
  latest = message;
  if (message.refused && message.refused.code !== "no_call") notice(message.refused.why, 3);
  const notices = [...message.notices, message.stood_in && look.labels.stood_in].filter(Boolean);
  if (notices.length && !hasJustJoined) notice(notices.join(" "), message.lobby ? 3 : 5);
  drawSeats(message);
  const isFull = message.people >= message.names.length;
  if (isFull !== wasFull) drawInvitations(room);
  wasFull = isFull;
  for (const link of all(".record")) {
    link.hidden = !message.record;
    link.href = addressOfRecord(message.record);
  }
  if (message.lobby) drawLobby(message);
  else drawGame(message);
}

// The page forgets its token only when the host says that it has ended. Other causes may pass.
function closed({ cause, why }, hello) {
  const isPassing = cause === "not_saved" || cause === "too_many_rooms";
  if (cause === "left") {
    device.set(room, null);
    leave();
  } else if (cause === "replaced") {
    setCutOff("");
    $("menu").close();
    drawSeats();
    closeDoor();
    tab.set("playing", null);
    setText($("elsewhere-note"), why);
    show("elsewhere");
  } else if (isPassing && hello.token) {
    setCutOff(why);
    setTimeout(() => enter(hello), MILLISECONDS_TO_RETRY);
  } else if (cause === "unknown_room") {
    goToDoor({ note: why, helloOnceOpen: helloAgain() });
  } else {
    if (hello.token && ENDS_A_TOKEN.includes(cause)) device.set(room, null);
    goToDoor({ note: why });
  }
}

async function lost() {
  if (!isCutOff) setCutOff(look.labels.reconnecting);
  // A browser does not say why a socket was refused, so the host is asked.
  const answer = await ask("door", { origin: location.origin });
  if (isCutOff) setCutOff(answer?.why ?? look.labels.reconnecting);
}

function setCutOff(why) {
  if (why || isCutOff) notice(why);
  isCutOff = Boolean(why);
  if (isCutOff) stopClock();
  document.body.classList.toggle("cut-off", isCutOff);
}

function askToLeave(isAsking) {
  $("leave").hidden = isAsking;
  $("ask-leave").hidden = !isAsking;
  if (isAsking) $("stay").focus();
}

function stopWatching() {
  tab.set("watching", null);
  goToDoor({ helloOnceOpen: helloAgain() });
}

function leave() {
  tab.set("watching", null);
  goToDoor({ mayGoIn: false });
}

function giveUpSeat() {
  if (!isCutOff && send({ leave: true })) return;
  const hello = { room, token: device.get(room) };
  device.set(room, null);
  leave();
  leaveWhenPossible(hello);
}

async function listRecords() {
  const { records = [] } = (await ask("records", { room })) ?? {};
  const links = records.reverse().map(({ game, label }) =>
    Object.assign(make("a", "button", label), { href: addressOfRecord(game), download: "" }),
  );
  $("records").replaceChildren(...links);
}

const addressOfRecord = (game) => `record?${new URLSearchParams({ room, game })}`;

// Only a secure page may ask for this, and a browser ends it whenever the page is hidden.
function keepAwake() {
  if (isWatching() || tab.get("playing")) navigator.wakeLock?.request("screen").catch(() => {});
}
