"""Lays one source's keys over its parent's and the defaults."""

from collections.abc import Mapping, Sequence

import attrs

from bedlam_rules.base import counted, fold, quote
from bedlam_rules.theme.catalogue import PHRASES
from bedlam_rules.theme.checks import check_card_names, check_clashes, read_by_card
from bedlam_rules.theme.keys import BY_CARD, DEFAULTS, TRANSLATION, Settings, path_of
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
    """Give a theme's complete settings, or raise everything that is wrong with it.

    It leaves ``own`` tidied: names are spelt as the cards are, and a translation is by name.
    """
    if own.get("translation"):
        own["translation"] = _new_names(own, parent, problems)
        parent = _renamed(parent, own["translation"])
        _rename_in_own_tables(own)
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
    names = kept_cards(_cards(parent), _cards(settings))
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
        if own.get("translation") and set(own["pictures"]) == set(parent["pictures"]):
            inherited["board.lanes"] = lanes
        elif len(own["pictures"]) == len(parent["pictures"]):
            renamed = dict(zip(parent["pictures"], own["pictures"], strict=True))
            inherited["board.lanes"] = tuple(tuple(map(renamed.get, lane)) for lane in lanes)
        else:
            inherited["board.length"] = len(lanes[0])
    return inherited


def kept_cards(parents: Sequence[str], childs: Sequence[str]) -> dict[str, str]:
    """Give a child's spelling of each card of its parent that it keeps."""
    spelling = {fold(card): card for card in childs}
    return {card: spelling[fold(card)] for card in parents if fold(card) in spelling}


def _cards(settings: Settings) -> list[str]:
    extras = settings.get("deck.extras", ())
    return [*settings.get("pictures", ()), *(extra.name for extra in extras)]


def _new_names(own: Settings, parent: Settings, problems: ProblemList) -> dict[str, str]:
    """Give a translation's name for every card of its parent. One left out keeps its own."""
    if not parent:
        if "extends" not in own:
            fix = "name that theme in extends, or remove this key"
            problems.add(("translation",), f"is set, but there is no theme to translate; {fix}")
        return {}
    cards = _cards(parent)
    if own["translation"] is True:
        given = _names_by_order(own, parent, problems)
    else:
        known = {fold(card): card for card in cards}
        given = read_by_card("translation", TRANSLATION, own, known, problems)
        _check_names_differ(cards, given, problems)
    names = {card: given.get(card) or card for card in cards}
    return (
        names
        if len(set(map(fold, names.values()))) == len(cards)
        else {card: card for card in cards}
    )


def _check_names_differ(cards: list[str], given: dict[str, str], problems: ProblemList) -> None:
    owners = {fold(card): card for card in cards if not given.get(card)}
    for card, name in given.items():
        if name and (other := owners.setdefault(fold(name), card)) != card:
            problems.add(
                ("translation", card),
                f"{quote(name)} is the name of {quote(other)} too; change one",
            )


def _names_by_order(own: Settings, parent: Settings, problems: ProblemList) -> dict[str, str]:
    names: dict[str, str] = {}
    for key, noun in (("pictures", "picture"), ("deck.extras", "extra")):
        ours, theirs = own.get(key), parent[key]
        if ours is not None and len(ours) != len(theirs):
            found = f"has {counted(len(ours), noun)}, but the translated theme has {len(theirs)}"
            fix = "list one for each, in the same order, or set translation = false"
            problems.add(path_of(key), f"{found}; {fix}")
        elif ours and key == "pictures":
            names.update(zip(theirs, ours, strict=True))
        elif ours:
            names.update(
                (old.name, new and new["name"]) for old, new in zip(theirs, ours, strict=True)
            )
    return names


def _renamed(parent: Settings, names: Mapping[str, str]) -> Settings:
    """Give a parent as it would be with these names, for a translation to inherit from."""
    if not parent:
        return parent
    renamed: Settings = {
        table: {names[card]: value for card, value in parent.get(table, {}).items()}
        for table in BY_CARD
    }
    renamed["pictures"] = tuple(names[picture] for picture in parent["pictures"])
    renamed["deck.extras"] = tuple(
        attrs.evolve(extra, name=names[extra.name]) for extra in parent["deck.extras"]
    )
    if lanes := parent.get("board.lanes"):
        renamed["board.lanes"] = tuple(tuple(map(names.get, lane)) for lane in lanes)
    return parent | renamed


def _rename_in_own_tables(own: Settings) -> None:
    """A translation may call a card by its parent's name, unless some card now has that name."""
    taken = set(map(fold, own["translation"].values()))
    names = {fold(old): new for old, new in own["translation"].items() if fold(old) not in taken}
    for table in filter(own.get, BY_CARD):
        taken = {fold(str(card)) for card in own[table]}  # a card named twice is then reported
        free = {old: new for old, new in names.items() if fold(new) not in taken}
        own[table] = {free.get(fold(str(card)), card): value for card, value in own[table].items()}


def _make_extras(own: Settings, parent: Settings) -> tuple[Extra | None, ...]:
    """In a translation, an extra of the parent's keeps the fields that are left out."""
    originals = parent["deck.extras"] if own.get("translation") else ()
    by_name = {fold(extra.name): extra for extra in originals}
    return tuple(
        fields and attrs.evolve(by_name.get(fold(fields["name"]), Extra("")), **fields)
        for fields in own["deck.extras"]
    )
