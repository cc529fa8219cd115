"""Lays one source's keys over its parent's and the defaults, and checks the whole."""

from bedlam_rules.core.text import counted, fold
from bedlam_rules.core.theme.card_names import check_pictures
from bedlam_rules.core.theme.keys import DEFAULTS, Settings
from bedlam_rules.core.theme.problems import ProblemList

# Setting the key on the left makes the inherited values on the right stale.
_DROPS = {
    "words.step": ("words.steps",),
    "board.length": ("board.lanes",),
    "board.lanes": ("board.length", "players.max"),
}
_REQUIRED = {"name": 'name = "My Game"', "pictures": 'pictures = ["Ape", "Bear", "Cat"]'}


def merge(own: Settings, parent: Settings, problems: ProblemList) -> Settings:
    """Give a theme's complete settings, or raise everything that is wrong with it."""
    check_pictures(own, parent.get("pictures"), problems)
    settings = _inherit(own, parent) | own
    for key, example in _REQUIRED.items():
        # A parent that could not be read may well have the pictures.
        orphaned = key == "pictures" and "extends" in own
        if key not in settings and not orphaned:
            problems.add((key,), f"is missing; add a line such as {example} at the top of the file")
    if "board.length" in own and "board.lanes" in own:
        problems.add(("board", "length"), "cannot be set as well as lanes; remove one of the two")
    if lanes := settings.get("board.lanes"):
        settings.setdefault("players.max", len(lanes))
    # Nor can a default stand in for that parent's value in a comparison.
    _check_players(
        settings if "extends" in own and not parent else DEFAULTS | settings, own, problems
    )
    problems.finish()

    settings = DEFAULTS | settings
    settings.setdefault("words.steps", settings["words.step"] + "s")
    settings["symbols"] = _kept_symbols(parent, settings["pictures"]) | dict(own.get("symbols", {}))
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


def _kept_symbols(parent: Settings, pictures: tuple[str, ...]) -> dict[str, str]:
    symbols = {fold(picture): symbol for picture, symbol in parent.get("symbols", {}).items()}
    return {picture: symbols[fold(picture)] for picture in pictures if fold(picture) in symbols}


def _check_players(settings: Settings, own: Settings, problems: ProblemList) -> None:
    fewest, most = settings.get("players.min"), settings.get("players.max")
    lanes = settings.get("board.lanes")
    if fewest and most and fewest > most:
        if "players.min" in own:
            message = f"is {fewest}, but at most {most} can play; lower it, or allow more players"
            problems.add(("players", "min"), message)
        else:
            path = ("players", "max") if "players.max" in own else ("board", "lanes")
            problems.add(
                path, f"allows {most} players, but players.min is {fewest}; lower that too"
            )
    if lanes and most and most > len(lanes):
        has = f"the board has {counted(len(lanes), 'lane')}"
        problems.add(("players", "max"), f"is {most}, but {has}; lower it, or list more lanes")
