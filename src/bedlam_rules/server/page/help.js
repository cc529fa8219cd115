// The rules, from the door onwards.

import { card } from "./cards.js";
import { $, look, make } from "./dom.js";

/** Shows the rules of a level, or before one is chosen, of the fullest. */
export function openHelp(level) {
  const sections = look.help[level] ?? Object.values(look.help).at(-1);
  $("rules").replaceChildren(
    make("p", "lead", `${look.labels.rule_aim} ${look.labels.pick_cards}`),
    make("div", "gallery", ...look.cards.map((it) => card(it.name))),
    ...sections.flatMap(({ heading, sentences, table }) => [
      make("h3", "", heading),
      make("p", "", sentences.join(" ")),
      table.length ? scoringTable(table) : "",
    ]),
  );
  $("help").showModal();
  $("rules").scrollTop = 0;
}

function scoringTable(rows) {
  const head = make("tr", "", make("th", "", look.labels.column_matches), make("td"));
  return make("table", "", head, ...rows.map((row) => make("tr", "", ...row.map((it) => make("td", "", it)))));
}
