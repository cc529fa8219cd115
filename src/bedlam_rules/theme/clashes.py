"""Finds keys that are each sound but cannot go together.

A value that is missing or ``None`` could not be read, and has been reported already.
"""

from collections.abc import Iterator
from math import ceil

from bedlam_rules.base import counted, listed
from bedlam_rules.theme.cards import LARGEST_HAND
from bedlam_rules.theme.keys import Settings, path_of
from bedlam_rules.theme.problems import KeyPath, ProblemList


def check_clashes(settings: Settings, own: Settings, problems: ProblemList) -> None:
    """Report each clash at a key that ``own``, the source being read, sets."""

    def blame(*keys: str) -> KeyPath:
        return path_of(min(keys, key=lambda key: key not in own))

    if "board.length" in own and "board.lanes" in own:
        problems.add(("board", "length"), "cannot be set as well as lanes; remove one of the two")
    _check_players(settings, own, problems)
    if lack := _too_few_cards(settings):
        problems.add(blame("deck.hand", "deck.extras", "players.min", "pictures"), lack)
    for start, fault in _bad_jumps(settings):
        path = blame("board.jumps", "rules.keep_crown")
        problems.add((*path, str(start)) if "board.jumps" in own else path, fault)
    if (moves := settings.get("rules.moves")) and None not in moves and max(moves) <= 0:
        fix = f"try moves = {[*moves[:-1], 1]}"
        problems.add(("rules", "moves"), f"has no entry above 0, so nobody could finish; {fix}")
    overshoot = settings.get("rules.overshoot")
    if settings.get("rules.ties") == "play_on" and overshoot in {"stays", "bounces"}:
        why = (
            f'ties = "play_on" lets pieces pass the finish, which overshoot = "{overshoot}" forbids'
        )
        fix = 'set overshoot = "wins", or ties = "shared"'
        problems.add(blame("rules.overshoot", "rules.ties"), f"{why}; {fix}")


def _check_players(settings: Settings, own: Settings, problems: ProblemList) -> None:
    fewest, most = settings.get("players.min"), settings.get("players.max")
    lanes = settings.get("board.lanes")
    if fewest and most and fewest > most:
        if "players.min" in own:
            message = f"is {fewest}, but at most {most} can play; lower it, or allow more players"
            problems.add(("players", "min"), message)
        else:
            path = ("players", "max") if "players.max" in own else ("board", "lanes")
            message = f"allows {most} players, but players.min is {fewest}; lower that too"
            problems.add(path, message)
    if lanes and most and most > len(lanes):
        has = f"the board has {counted(len(lanes), 'lane')}"
        problems.add(("players", "max"), f"is {most}, but {has}; lower it, or list more lanes")


def _too_few_cards(settings: Settings) -> str | None:
    pictures, fewest = len(settings.get("pictures") or ()), settings.get("players.min")
    hand = settings.get("deck.hand", pictures)
    extras = sum(extra.count for extra in settings.get("deck.extras") or () if extra)
    needed = pictures + extras
    if not (hand and fewest) or fewest * hand >= needed:
        return None
    dealt = f"players.min = {fewest} and deck.hand = {hand} make a deck of {fewest * hand}"
    held = f"{pictures} pictures" + (f" and the {extras} cards of deck.extras" if extras else "")
    fixes = {
        f"deck.hand = {ceil(needed / fewest)}": needed <= fewest * LARGEST_HAND,
        f"players.min = {ceil(needed / hand)}": needed <= hand * (settings.get("players.max") or 0),
    }
    fewer = (
        f"deck.hand = {LARGEST_HAND} with at most {fewest * LARGEST_HAND - pictures} extra cards"
    )
    fix = listed([fix for fix, fits in fixes.items() if fits] or [fewer], "or")
    return f"{dealt}, too small for {held}; try {fix}"


def _bad_jumps(settings: Settings) -> Iterator[tuple[int, str]]:
    jumps, lanes = dict(settings.get("board.jumps") or ()), settings.get("board.lanes", ())
    length = settings.get("board.length") if lanes == () else lanes and len(lanes[0])
    if not length:
        return
    far_end, finish = length - 1, 2 * (length - 1)
    board = f"board.{'lanes' if lanes else 'length'} puts the finish at {finish}"
    for start, end in jumps.items():
        jump = f"board.jumps has {start} = {end}"
        if not 0 < start < finish:
            yield start, f"{jump}, but {board}; start it from 1 to {finish - 1}"
        elif end > finish:
            yield start, f"{jump}, but {board}; end it from 0 to {finish}"
        elif end in jumps:
            squares = set(range(finish + 1)) - set(jumps)
            free = min(squares, key=lambda it: (it < end, abs(it - end)), default=0)
            yield start, f"{jump}, but a jump starts at {end}; try {start} = {free}"
        elif settings.get("rules.keep_crown") and start >= far_end > end:
            fix = f"end it at {far_end} or more, or set keep_crown = false"
            yield start, f"{jump}, which would take a crown that rules.keep_crown protects; {fix}"
