// The door: the front page, or the way into a room for someone who has its link.

import { card } from "./cards.js";
import { ask } from "./connection.js";
import { $, button, dress, enable, isEnabled, look, make, redraw, setText } from "./dom.js";
import { device, ofThisGame } from "./memory.js";
import { show } from "./screens.js";

const MILLISECONDS_BETWEEN_KNOCKS = 2000;
const nameBox = $("door").elements.name;

let visit = null; // while the door is shown

/**
 * `note` says why the player is here. If they belong inside, `helloOnceOpen` is said as soon as
 * the room answers. Without `mayGoIn`, they have just left, so they stay at the door.
 */
export function showDoor({ room, note, helloOnceOpen, mayGoIn, enter }) {
  closeDoor();
  visit = { room, note, helloOnceOpen, mayGoIn, enter, answer: {}, isAnswered: false, isEntering: false };
  nameBox.value ||= device.get("name") ?? "";
  show("door");
  draw();
  knock(visit);
}

export function closeDoor() {
  clearTimeout(visit?.timer);
  visit = null;
}

// The door keeps asking, so that it opens when a seat falls free or the host comes back.
async function knock(own) {
  const answer = await ask("door", { room: own.room, origin: location.origin });
  if (own !== visit) return;
  if (own.answer.why && own.note === own.answer.why && !answer?.why) own.note = "";
  own.answer = answer ?? { why: look.labels.reconnecting };
  if (answer?.look && JSON.stringify(answer.look) !== JSON.stringify(look)) dress(answer.look);
  own.isAnswered = true;
  // A user of the app that the game is in has their seat on any device.
  const hello = own.helloOnceOpen ?? (answer?.is_yours && own.mayGoIn && { room: own.room, unless_playing: true });
  if (answer?.look && hello && !own.isEntering) go(hello);
  draw();
  own.timer = setTimeout(() => knock(own), MILLISECONDS_BETWEEN_KNOCKS);
}

const isAlike = (a, b) => a.trim().toLowerCase() === b.trim().toLowerCase();

function draw() {
  const { room, note, answer, isEntering } = visit;
  const { people = [], claims = [], full, why, you } = answer;
  const isTyped = (name) => isAlike(name, nameBox.value);
  const isNameInUse = !you && people.some(isTyped) && !claims.some((it) => isTyped(it.name));
  const lastRoom = you ? answer.last_room : device.get(ofThisGame("last room"));
  redraw($("fan"), [], () => look.cards.slice(0, 4).map((it) => card(it.name)));
  setText($("about"), look.about);
  nameBox.disabled = Boolean(you);
  $("your-name").hidden = Boolean(you) || !visit.isAnswered;
  setText($("enter"), look.labels[room ? "button_join" : "button_new_room"]);
  enable($("enter"), visit.isAnswered && !isEntering && !why && !full);
  enable($("watch"), !isEntering && !why);
  const notes = new Set([note, full, !note && isNameInUse && look.labels.seat_in_use]);
  setText($("door-note"), why || [...notes].filter(Boolean).join(" "));
  redraw($("inside"), people, () => people.map((name) => make("bdi", "tag", name)));
  redraw($("claims"), claims, () => claims.map((it) => button(it.label, () => claim(it.name))));
  $("return").hidden = Boolean(room) || !lastRoom || !(you || device.get(lastRoom));
  $("return").onclick = () => (location.hash = lastRoom);
  $("front").hidden = !room;
}

function go(hello) {
  visit.isEntering = true;
  draw();
  visit.enter(hello);
}

// The page chooses its token, and keeps it before asking. So if the answer is lost, asking again
// gives the same seat, even after a reload.
function key() {
  if (!device.get(ofThisGame("key"))) {
    const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
    device.set(ofThisGame("key"), bytes.map((it) => it.toString(16).padStart(2, "0")).join(""));
  }
  return device.get(ofThisGame("key"));
}

function where() {
  return visit.room ? { room: visit.room } : { players: look.usual_players, level: "main" };
}

function claim(name) {
  if (!visit.isEntering) go({ room: visit.room, claim: name, key: key() });
}

nameBox.oninput = () => visit && draw();

$("door").onsubmit = (event) => {
  event.preventDefault();
  if (!isEnabled($("enter"))) return;
  device.set("name", nameBox.value);
  go({ ...where(), name: nameBox.value, key: key() });
};

$("watch").onclick = () => isEnabled($("watch")) && go({ ...where(), watch: true });
