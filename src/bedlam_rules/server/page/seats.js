// Seats changing hands: waiting for one, judging a claim to one, and the news of it.

import { send } from "./connection.js";
import { $, setText } from "./dom.js";

const MILLISECONDS_TO_READ = 700; // a tap that comes sooner was aimed at what the question covers

let asked = null; // the claim on show, and since when

/** With no update, it clears all that it draws. */
export function drawSeats({ seat, awaiting_seat, questions: [question] } = { questions: [] }) {
  document.body.classList.toggle("watching", seat === null);
  document.body.classList.toggle("awaiting-seat", Boolean(awaiting_seat));
  setText($("awaiting-seat"), awaiting_seat);
  $("ask-claim").hidden = !question;
  setText($("claim-text"), question?.text);
  if (question?.claim !== asked?.claim) {
    asked = question ? { claim: question.claim, since: performance.now() } : null;
  }
}

function answer(agree) {
  if (performance.now() - asked.since > MILLISECONDS_TO_READ) send({ claim: asked.claim, agree });
}

$("agree-claim").onclick = () => answer(true);
$("refuse-claim").onclick = () => answer(false);
