// The socket. It notices silence, comes back by itself, and dates each tap.

const MILLISECONDS_OF_SILENCE = 3500; // the host sends a beat at least every 1500
const MILLISECONDS_TO_CONNECT = 8000;
const MILLISECONDS_TO_RETRY = 1000;

let socket, watchdog, retry;
let isWelcome = false;
let latest; // the last update
let hostClock = { time: 0, heardAt: 0 };
let number = 0;
const leaving = new Map(); // by room, the timer of the next try

/**
 * Says `hello` until the host answers. `on` has `welcome`, `update`, `closed` and `lost`, and
 * `welcome` gives the hello with which to come back.
 */
export function connect(hello, on) {
  disconnect();
  clearTimeout(leaving.get(hello.room));
  leaving.delete(hello.room);
  const lose = () => {
    disconnect();
    on.lost();
    retry = setTimeout(() => connect(hello, on), MILLISECONDS_TO_RETRY);
  };
  watchdog = setTimeout(lose, MILLISECONDS_TO_CONNECT);
  socket = open(hello);
  socket.onclose = lose;
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    clearTimeout(watchdog);
    watchdog = setTimeout(lose, MILLISECONDS_OF_SILENCE);
    if (message.closed) {
      disconnect();
      on.closed(message, hello);
    } else if (message.look) {
      isWelcome = true;
      hello = on.welcome(message);
    } else {
      hostClock = { time: message.beat ?? message.clock, heardAt: performance.now() };
      send({ ready: true }); // which also shows the host that the page is alive
      if (message.beat) return;
      latest = message;
      number = Math.max(number, message.number);
      on.update(message);
    }
  };
}

function open(...messages) {
  const address = new URL("socket", location.href);
  address.protocol = address.protocol.replace("http", "ws");
  const opened = new WebSocket(address);
  opened.onopen = () => messages.forEach((it) => opened.send(JSON.stringify(it)));
  return opened;
}

/** Gives up a seat as soon as the host can be reached, unless the page goes back in first. */
export function leaveWhenPossible(hello) {
  const own = setTimeout(() => {
    const errand = open(hello, { leave: true });
    let isDone = false;
    errand.onmessage = ({ data }) => (isDone ||= Boolean(JSON.parse(data).closed));
    errand.onclose = () => !isDone && leaving.get(hello.room) === own && leaveWhenPossible(hello);
  }, MILLISECONDS_TO_RETRY);
  leaving.set(hello.room, own);
}

export function disconnect() {
  clearTimeout(watchdog);
  clearTimeout(retry);
  isWelcome = false;
  if (!socket) return;
  socket.onopen = socket.onclose = socket.onmessage = null;
  socket.close();
}

/** Sends a message, and tells whether it could. Nothing is kept to be sent later. */
export function send(message) {
  const isOpen = isWelcome && socket.readyState === WebSocket.OPEN;
  if (isOpen) socket.send(JSON.stringify(message));
  return isOpen;
}

/** Sends a move, with what the host needs in order to refuse it if it comes late or twice. */
export function play(move) {
  const sent_at = Math.round(hostClock.time + performance.now() - hostClock.heardAt);
  return send({ ...move, game: latest.game, turn: latest.view.turn, number: ++number, sent_at });
}

/** Fetches one of the host's routes. A refusal has `why`; no answer at all gives `null`. */
export async function ask(route, query) {
  try {
    const signal = AbortSignal.timeout?.(MILLISECONDS_TO_CONNECT);
    return await (await fetch(`${route}?${new URLSearchParams(query)}`, { signal })).json();
  } catch {
    return null;
  }
}
