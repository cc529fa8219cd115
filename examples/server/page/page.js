// Draws what the host sends, and sends what the player taps. It judges nothing.
// All text goes in by textContent, so no name can become markup.

const $ = (id) => document.getElementById(id);
let look = await (await fetch("look")).json();
let room = location.hash.slice(1);
let socket, now, endsAt, noticeTimer;
let number = 0;
let picked = new Set(); // places in the hand

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children.filter((child) => child || child === 0));
  return element;
}

function button(className, label, onclick) {
  return Object.assign(make("button", className, label), { onclick, type: "button" });
}

// Redraws a part only if it has changed, so that no button is replaced under a finger.
function redraw(element, facts, draw) {
  const key = JSON.stringify(facts);
  if (element.drawnFrom !== key) element.replaceChildren(...draw().filter(Boolean));
  element.drawnFrom = key;
}

function face(name, className, tag = "span") {
  const at = look.cards.findIndex((card) => card.name === name);
  const card = look.cards[at];
  const sign = card.art
    ? Object.assign(make("img", ""), { src: `art?card=${encodeURIComponent(name)}`, alt: "" })
    : make("span", card.symbol ? "symbol" : "letters", card.symbol ?? [...name].slice(0, 3).join(""));
  const element = make(tag, className, sign);
  element.title = name;
  element.style.setProperty("--hue", (at * 137.5 + 15) % 360);
  if (className === "card") {
    element.append(make("bdi", "name", name), card.note ? make("bdi", "badge", card.note) : "");
  }
  return element;
}

function show(screen) {
  for (const id of ["door", "lobby", "game"]) $(id).hidden = id !== screen;
}

function notice(text, seconds) {
  clearTimeout(noticeTimer);
  Object.assign($("notice"), { textContent: text, hidden: !text });
  if (seconds) noticeTimer = setTimeout(() => notice(""), 1000 * seconds);
}

function dress() {
  document.documentElement.lang = look.language;
  document.title = $("title").textContent = look.name;
  for (const element of document.querySelectorAll("[data-label]")) {
    Object.assign(element, { textContent: look.labels[element.dataset.label], dir: "auto" });
  }
}

function showDoor() {
  const form = $("door").elements;
  $("about").textContent = look.about;
  $("fan").replaceChildren(...look.cards.slice(0, 4).map((card) => face(card.name, "card")));
  $("enter").textContent = look.labels[room ? "button_join" : "button_new_room"];
  form.players.replaceChildren(...look.players.map((it) => new Option(it, it, false, it === 4)));
  form.level.replaceChildren(...Object.entries(look.levels).map(([id, it]) => new Option(it, id)));
  for (const label of document.querySelectorAll(".making")) label.hidden = Boolean(room);
  $("door").onsubmit = (event) => {
    event.preventDefault();
    $("enter").disabled = true;
    const where = room ? { room } : { players: Number(form.players.value), level: form.level.value };
    connect({ name: form.name.value, ...where });
  };
  $("enter").disabled = false;
  show("door");
}

function connect(hello) {
  const address = new URL("socket", location.href.replace(/^http/, "ws"));
  socket = new WebSocket(address);
  socket.onopen = () => socket.send(JSON.stringify(hello));
  socket.onclose = () => {
    notice(look.labels.reconnecting);
    setTimeout(() => connect(hello), 1000);
  };
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.closed) {
      socket.onclose = null;
      if (message.closed === "replaced") return notice(look.labels.away);
      localStorage.removeItem(room);
      history.replaceState(null, "", location.pathname);
      room = "";
      notice(look.labels.no_room, 6);
      showDoor();
    } else if (message.token) {
      ({ room, look } = message);
      hello = { room, token: message.token };
      localStorage.setItem(room, message.token);
      history.replaceState(null, "", `#${room}`);
      notice("");
      dress();
    } else {
      draw(message);
      send({ ready: true });
    }
  };
}

function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function act(action) {
  send({ game: now.game, turn: now.view.turn, number: ++number, action });
}

function pickedCards() {
  return [...picked].map((at) => now.view.hands[now.seat][at]);
}

function draw(message) {
  const handOf = (it) => JSON.stringify([it?.view?.hands[it.seat], it?.view?.phase]);
  if (handOf(message) !== handOf(now)) picked = new Set();
  if (message.game !== now?.game) $("news").replaceChildren();
  now = message;
  number = Math.max(number, now.number);
  if (now.refused) notice(now.refused.why, 2.5);
  if (!now.view) {
    $("link").value = location.href;
    $("people").replaceChildren(
      ...now.names.map((name, seat) => make("li", seat < now.people ? "" : "bot", make("bdi", "", name))),
    );
    return show("lobby");
  }
  show("game");
  document.body.dataset.phase = now.view.phase;
  endsAt = performance.now() + 1000 * now.seconds_left;
  $("turn").textContent = now.turn;
  $("headline").textContent = now.headline;
  $("news").append(...now.news.map((line) => Object.assign(make("li", "", line), { dir: "auto" })));
  while ($("news").children.length > 30) $("news").firstChild.remove();
  drawSeats();
  drawOwn();
  $("news").scrollTop = $("news").scrollHeight;
}

function drawSeats() {
  const { view } = now;
  redraw($("seats"), [view.players, look.lanes], () =>
    view.pieces.map(() =>
      make("div", "seat", make("div", "who"), make("div", "lane", make("div", "squares"), make("i", "piece")), make("div", "shown")),
    ),
  );
  view.pieces.forEach((piece, seat) => {
    const row = $("seats").children[seat];
    const [who, lane, shown] = row.children;
    const [count, own, away] = [view.calls[seat], seat === now.seat, now.away.includes(seat)];
    row.classList.toggle("own", own);
    row.style.setProperty("--seat", (seat * 97 + 350) % 360);
    redraw(who, [now.names[seat], piece.progress, count, away], () => [
      make("bdi", "name", now.names[seat]),
      make("small", "", `${piece.progress}/${look.finish}`, away && ` · ${look.labels.away}`),
      count && own && make("small", "offer", look.offering[count]),
      count && !own &&
        button("accept", look.accept[count], () => act({ type: "accept", caller: seat, cards: pickedCards() })),
    ]);
    drawLane(lane, piece);
    const hand = view.scores.length ? view.hands[seat] : [];
    const matching = [view.scores[seat]?.picture, ...look.wild];
    redraw(shown, [hand, now.notes[seat]], () => [
      ...hand.map((card) => face(card, matching.includes(card) ? "chip match" : "chip")),
      make("bdi", "", now.notes[seat]),
    ]);
  });
}

function drawLane(lane, piece) {
  const [squares, marker] = lane.children;
  const pictures = look.lanes[piece.lane];
  lane.style.setProperty("--squares", pictures.length);
  redraw(squares, [piece.lane, piece.crowned], () =>
    pictures.map((picture, square) => {
      const progress = piece.crowned ? look.finish - square : square;
      const leap = look.jumps[progress] - progress;
      const element = face(picture, "square");
      if (leap) element.append(make("b", leap > 0 ? "jump" : "jump back", leap > 0 ? `+${leap}` : leap));
      return element;
    }),
  );
  marker.classList.toggle("crowned", piece.crowned);
  marker.style.setProperty("--square", piece.square);
  const middle = (piece.square + 0.5) * squares.firstChild.offsetWidth - lane.clientWidth / 2;
  if (lane.centredOn !== piece.square) lane.scrollTo({ left: middle, behavior: "smooth" });
  lane.centredOn = piece.square;
}

function drawOwn() {
  const { view } = now;
  const swapping = view.phase === "swapping";
  const hand = view.hands[now.seat];
  redraw($("hand"), [hand, now.matching, swapping], () =>
    hand.map((name, at) => {
      const card = face(name, "card", "button");
      card.classList.toggle("match", now.matching.includes(name));
      card.onclick = () => {
        picked.delete(at) || picked.add(at);
        drawOwn();
      };
      return card;
    }),
  );
  [...$("hand").children].forEach((card, at) => card.setAttribute("aria-pressed", picked.has(at)));
  redraw($("choices"), [view.phase, picked.size, view.own_call, now.options], () => [
    swapping && !picked.size && make("p", "", look.labels.pick_cards),
    swapping && picked.size && button("call", look.call[picked.size], () => act({ type: "call", cards: pickedCards() })),
    view.own_call && button("quiet", look.labels.button_withdraw, () => act({ type: "withdraw" })),
    ...now.options.map((option) => button("option", option.label, () => act(option.action))),
    view.phase === "over" && button("again", look.labels.button_again, () => send({ start: true })),
  ]);
}

setInterval(() => {
  if (!now?.view) return;
  const left = Math.max(endsAt - performance.now(), 0) / 1000;
  $("clock").textContent = now.view.phase === "over" ? "" : Math.ceil(left);
  $("timer").style.setProperty("--left", now.view.phase === "swapping" ? left / now.seconds : 0);
}, 100);

$("start").onclick = () => send({ start: true });
$("link").onfocus = () => $("link").select();
addEventListener("hashchange", () => location.reload());
dress();
if (room && localStorage.getItem(room)) connect({ room, token: localStorage.getItem(room) });
else showDoor();
