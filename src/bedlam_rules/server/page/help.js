// The rules, from the door onwards.

import { card, chip, offerOf } from "./cards.js";
import { $, look, make } from "./dom.js";
import { crown, figure } from "./lane.js";

/** What a newcomer needs in order to read the screen: each of its marks, and what it means. */
export function guide() {
  const ringed = chip(look.cards[0].name, "chip ringed");
  if (look.piece) ringed.append(figure());
  const steps = [
    [ringed, look.labels.guide_ring],
    [chip(look.cards[1].name, "chip ticked"), look.labels.pick_cards],
    [offerOf(2), look.labels.guide_offer],
    [make("b", "skip", "»"), `${look.labels.button_done}: ${look.labels.guide_done}`],
    [crown(), look.labels.guide_crown],
  ];
  return steps.map(([mark, words]) => {
    const icon = make("span", "icon", mark);
    icon.setAttribute("aria-hidden", true);
    return make("li", "", icon, make("p", "", words));
  });
}

/** A card in the hand may be too small for all of its caption. */
function captioned({ name, caption }) {
  return make("li", "", make("span", "icon", chip(name)), make("p", "", make("b", "", name), " ", make("bdi", "", caption)));
}

/** Shows the rules of a level, or before one is chosen, of the fullest. */
export function openHelp(level) {
  const sections = look.help[level] ?? Object.values(look.help).at(-1);
  $("rules").replaceChildren(
    make("p", "", look.labels.rule_aim),
    make("ol", "guide", ...guide()),
    ...sections.flatMap(({ heading, sentences }) => [
      make("h3", "", heading),
      make("ul", "sentences", ...sentences.map((it) => make("li", "", it))),
    ]),
    make("ul", "guide", ...look.cards.filter((it) => it.caption).map(captioned)),
    make("div", "gallery", ...look.cards.map((it) => card(it.name))),
  );
  $("help").showModal();
  $("rules").scrollTop = 0;
}
