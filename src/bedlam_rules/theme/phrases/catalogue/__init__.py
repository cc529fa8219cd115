"""Every phrase, in English, with a note for translators. Names and placeholders are promised.

Each is a whole sentence or label, so that a translation may order its words as it likes.
"""

from bedlam_rules.theme.phrases.catalogue.box import BOX
from bedlam_rules.theme.phrases.catalogue.explanations import EXPLANATIONS
from bedlam_rules.theme.phrases.catalogue.narration import COMMENTARY, EVENTS, NAMES, REFUSALS
from bedlam_rules.theme.phrases.catalogue.rule_sheet import RULE_SHEET
from bedlam_rules.theme.phrases.catalogue.screens import SCREENS
from bedlam_rules.theme.phrases.phrase import Phrase

GROUPS: dict[str, tuple[Phrase, ...]] = {
    "Names and lists": NAMES,
    "What happens in a game": EVENTS,
    "Boards and commentary": COMMENTARY,
    "Why a piece moved": EXPLANATIONS,
    "Refusals": REFUSALS,
    "Playing on a screen": SCREENS,
    "The printed box": BOX,
    "The rule sheet": RULE_SHEET,
}
PHRASES = {phrase.name: phrase for group in GROUPS.values() for phrase in group}
