"""Lays one source's keys over its parent's and the defaults."""

from collections.abc import Sequence

from bedlam_rules.base import counted, fold
from bedlam_rules.theme.catalogue import PHRASES
from bedlam_rules.theme.checks import check_card_names, check_clashes
from bedlam_rules.theme.keys import BY_CARD, DEFAULTS, EXTRA, Settings, path_of
from bedlam_rules.theme.rules import Extra
from bedlam_rules.theme.values import ProblemList

# Setting the key on the left makes the inherited values on the right stale.
_DROPS = {
    "words.step": ("words.steps",),
    "board.length": ("board.lanes", "board.jumps"),
    "board.lanes": ("board.length", "board.jumps", "players.max"),
}
_REQUIRED = {"name": 'name = "My Game"', "pictures": 'pictures = ["Ape", "Bear", "Cat"]'}


def merge(own: Settings, parent: Settings, problems: ProblemList) -> Settings:
    """Give a theme's complete settings, or raise everything that is wrong with it."""
    if own.get("translation"):
        _check_translation(own, parent, problems)
    if own.get("deck.extras"):
        own["deck.extras"] = _make_extras(own, parent)
    check_card_names(own, parent, problems)
    settings = _inherit(own, parent) | own
    for key, example in _REQUIRED.items():
        # A parent that could not be read may well have the pictures.
        orphaned = key == "pictures" and "extends" in own
        if key not in settings and not orphaned:
            fix = f"add a line such as {example} at the top of the file"
            problems.add((key,), "is missing", toml=fix)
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
    is_translation = settings.pop("translation", False)
    names = renamed_cards(_cards(parent), _cards(settings), translation=is_translation)
    for table in BY_CARD:
        kept = {
            names[card]: value for card, value in parent.get(table, {}).items() if card in names
        }
        settings[table] = kept | dict(own.get(table, {}))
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


def renamed_cards(
    parents: Sequence[str], childs: Sequence[str], *, translation: bool
) -> dict[str, str]:
    """Give a child's name for each card of its parent that it keeps.

    A translation keeps them all, first for first. Any other child keeps those of the same name.
    """
    if translation:
        return dict(zip(parents, childs, strict=True))
    spelling = {fold(card): card for card in childs}
    return {card: spelling[fold(card)] for card in parents if fold(card) in spelling}


def _cards(settings: Settings) -> list[str]:
    extras = settings.get("deck.extras", ())
    return [*settings.get("pictures", ()), *(extra.name for extra in extras)]


def _check_translation(own: Settings, parent: Settings, problems: ProblemList) -> None:
    if not parent:
        if "extends" not in own:
            fix = "name that theme in extends, or remove this key"
            problems.add(("translation",), f"is true, but there is no theme to translate; {fix}")
        return
    for key, noun in (("pictures", "picture"), ("deck.extras", "extra")):
        ours, theirs = own.get(key), parent[key]
        if ours is not None and len(ours) != len(theirs):
            found = f"has {counted(len(ours), noun)}, but the translated theme has {len(theirs)}"
            fix = "list one for each, in the same order, or set translation = false"
            problems.add(path_of(key), f"{found}; {fix}")


def _make_extras(own: Settings, parent: Settings) -> tuple[Extra | None, ...]:
    """In a translation, an extra is the parent's under a new name: it keeps what it leaves out."""
    originals = parent.get("deck.extras", ()) if own.get("translation") else ()
    extras = []
    for place, fields in enumerate(own["deck.extras"]):
        original = originals[place] if place < len(originals) else Extra("")
        inherited = {name: getattr(original, name) for name in EXTRA.fields}
        extras.append(fields and Extra(**inherited | fields))
    return tuple(extras)
