// The lobby: who is here, and the settings of the next game.

import { send } from "./connection.js";
import { $, button, colourBySeat, enable, isEnabled, look, make, redraw, setText } from "./dom.js";
import { guide } from "./help.js";
import { focus, setClock, show } from "./screens.js";

const menus = $("settings").elements;

export function drawLobby(update) {
  const { lobby, names, people, away, seat } = update;
  if (show("lobby")) focus($("lobby"));
  redraw($("people"), [names, people, away, seat], () =>
    names.map((name, at) => {
      const mark = at === seat ? look.labels.you : away.includes(at) && look.labels.away;
      const kind = at >= people ? "bot" : away.includes(at) ? "away" : "";
      return colourBySeat(make("li", kind, make("bdi", "", name), mark && make("small", "", mark)), at);
    }),
  );
  redraw($("removable"), update.removable, () =>
    update.removable.map(({ name, label }) => button(label, () => send({ remove: name }))),
  );
  redraw($("primer"), [], guide);
  redraw($("level-rules"), lobby.level, () => extraRules(lobby.level).map((it) => make("li", "", it)));
  const ranked = look.bots_by_strength[lobby.level];
  const bots = [...new Set([...ranked, ...look.own_bots, lobby.bot])];
  fill(menus.players, lobby.players, look.players.filter((it) => it >= lobby.fewest).map((it) => [it, it]));
  fill(menus.level, lobby.level, Object.entries(look.levels));
  fill(menus.bot, lobby.bot, bots.map((bot) => [bot, botLabel(bot, ranked)]));
  for (const menu of menus) menu.disabled = seat === null;
  $("level").hidden = Object.keys(look.levels).length < 2;
  setText($("last-result"), lobby.result);
  setText($("start"), lobby.waiting ?? look.labels.button_start);
  enable($("start"), !lobby.waiting);
  setClock(lobby.waiting ? lobby.seconds_left : null);
}

/** The sentences of the rules that this level has and the main one has not. */
function extraRules(level) {
  const sentencesOf = (it) => look.help[it].flatMap((section) => section.sentences);
  return sentencesOf(level).filter((it) => !sentencesOf("main").includes(it));
}

function botLabel(bot, ranked) {
  const strength = ranked.indexOf(bot) + 1;
  const stars = "★".repeat(strength).padEnd(ranked.length, "☆");
  return strength ? `${stars} ${look.bots[bot]}` : look.bots[bot];
}

function fill(menu, chosen, choices) {
  redraw(menu, choices, () => choices.map(([value, label]) => new Option(label, value)));
  if (menu.value !== String(chosen)) menu.value = chosen;
}

$("settings").onchange = ({ target: { name, value } }) => {
  send({ settings: { [name]: name === "players" ? Number(value) : value } });
};

$("start").onclick = () => isEnabled($("start")) && send({ start: true });
