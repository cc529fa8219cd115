"""Lays one source's keys over its parent's and the defaults."""

from collections.abc import Sequence

from bedlam_rules.base import fold
from bedlam_rules.theme.card_names import check_card_names
from bedlam_rules.theme.clashes import check_clashes
from bedlam_rules.theme.keys import DEFAULTS, Settings
from bedlam_rules.theme.phrases.catalogue import PHRASES
from bedlam_rules.theme.problems import ProblemList

# Setting the key on the left makes the inherited values on the right stale.
_DROPS = {
    "words.step": ("words.steps",),
    "board.length": ("board.lanes", "board.jumps"),
    "board.lanes": ("board.length", "board.jumps", "players.max"),
}
_REQUIRED = {"name": 'name = "My Game"', "pictures": 'pictures = ["Ape", "Bear", "Cat"]'}


def merge(own: Settings, parent: Settings, problems: ProblemList) -> Settings:
    """Give a theme's complete settings, or raise everything that is wrong with it."""
    check_card_names(own, parent, problems)
    settings = _inherit(own, parent) | own
    for key, example in _REQUIRED.items():
        # A parent that could not be read may well have the pictures.
        orphaned = key == "pictures" and "extends" in own
        if key not in settings and not orphaned:
            problems.add((key,), f"is missing; add a line such as {example} at the top of the file")
    if lanes := settings.get("board.lanes"):
        settings.setdefault("players.max", len(lanes))
    # Nor can a default stand in for that parent's value in a comparison.
    check_clashes(
        settings if "extends" in own and not parent else DEFAULTS | settings, own, problems
    )
    problems.finish()

    settings = DEFAULTS | settings
    settings.setdefault("words.steps", settings["words.step"] + "s")
    settings.setdefault("deck.hand", len(settings["pictures"]))  # 1.2
    cards = [*settings["pictures"], *(extra.name for extra in settings["deck.extras"])]
    settings["symbols"] = _kept_symbols(parent, cards) | dict(own.get("symbols", {}))
    phrases = dict(parent.get("phrases", ())) | dict(own.get("phrases", ()))
    settings["phrases"] = tuple((name, phrases[name]) for name in PHRASES if name in phrases)
    return settings


def _inherit(own: Settings, parent: Settings) -> Settings:
    stale = {dropped for key in own for dropped in _DROPS.get(key, ())}
    inherited = {key: value for key, value in parent.items() if key not in stale}
    if own.get("pictures") and (lanes := inherited.pop("board.lanes", None)):
        if len(own["pictures"]) == len(parent["pictures"]):
            renamed = dict(zip(parent["pictures"], own["pictures"], strict=True))
            inherited["board.lanes"] = tuple(tuple(map(renamed.get, lane)) for lane in lanes)
        else:
            inherited["board.length"] = len(lanes[0])
    return inherited


def _kept_symbols(parent: Settings, cards: Sequence[str]) -> dict[str, str]:
    symbols = {fold(card): symbol for card, symbol in parent.get("symbols", {}).items()}
    return {card: symbols[fold(card)] for card in cards if fold(card) in symbols}
