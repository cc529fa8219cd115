// Which room the page is in, and which screen shows each update.

import { ask, connect, disconnect, send } from "./connection.js";
import { $, all, dress, look, setText } from "./dom.js";
import { closeDoor, showDoor } from "./door.js";
import { drawGame } from "./game.js";
import { openHelp } from "./help.js";
import { drawInvitations } from "./invitation.js";
import { drawLobby } from "./lobby.js";
import { device, tab } from "./memory.js";
import { notice, show } from "./screens.js";
import { drawSeats } from "./seats.js";

const MILLISECONDS_TO_RETRY = 2000;
const ENDS_A_TOKEN = ["unknown_token", "removed", "claim_refused", "seat_in_use", "full"];

// A chat app may take the full stop after a link for a part of it.
let room = location.hash.slice(1).match(/^[\w-]*/)[0];
let latest; // the last update
let isCutOff = false;

export function run(firstLook) {
  dress(firstLook);
  $("open-help").hidden = false;
  $("open-help").onclick = $("door-help").onclick = () => openHelp((latest?.lobby ?? latest?.view)?.level);
  $("open-menu").onclick = () => {
    askToLeave(false);
    $("menu").showModal();
  };
  $("leave").onclick = () => {
    if (isWatching()) leave();
    else if (latest?.awaiting_seat) send({ leave: true });
    else askToLeave(true);
  };
  $("stay").onclick = () => $("menu").close();
  $("leave-now").onclick = () => send({ leave: true });
  $("play-here").onclick = () => enter({ room, token: device.get(room) });
  for (const sit of all(".sit")) sit.onclick = () => stopWatching();
  addEventListener("hashchange", () => location.reload());

  const hello = helloAgain();
  if (hello) enter(hello);
  else goToDoor();
}

const isWatching = () => room !== "" && tab.get("watching") === room;

/** The hello of someone who has been in this room before. A token is kept under its room's name. */
function helloAgain() {
  if (isWatching()) return { room, watch: true };
  return room && device.get(room) ? { room, token: device.get(room) } : null;
}

function enter(hello) {
  connect(hello, { welcome, update, closed, lost });
}

function goToDoor({ note = "", helloOnceOpen = null } = {}) {
  disconnect();
  setCutOff("");
  $("menu").close();
  latest = undefined;
  drawSeats();
  showDoor({ room, note, helloOnceOpen, enter });
}

function welcome(message) {
  closeDoor();
  if (room !== message.room) history.pushState(history.state, "", `#${message.room}`);
  room = message.room;
  tab.set("watching", message.token ? null : room);
  if (message.token) {
    device.set(room, message.token);
    device.set("last room", room);
  }
  device.set("key", null);
  if (JSON.stringify(message.look) !== JSON.stringify(look)) dress(message.look);
  setCutOff("");
  drawInvitations(room);
  return message.token ? { room, token: message.token } : { room, watch: true };
}

function update(message) {
  latest = message;
  if (message.refused) notice(message.refused.why, 3);
  const notices = [...message.notices, message.stood_in && look.labels.stood_in].filter(Boolean);
  if (notices.length) notice(notices.join(" "), message.lobby ? 3 : 5);
  drawSeats(message);
  for (const link of all(".record")) {
    link.hidden = !message.record;
    link.href = `record?${new URLSearchParams({ room, game: message.record })}`;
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
  goToDoor();
}
