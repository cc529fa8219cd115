"""Finds what is legal in a theme but probably not what its designer meant."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from math import ceil
from pathlib import Path
from typing import NamedTuple, TypeAlias

from bedlam_rules.analysis import (
    DeadEnd,
    can_happen,
    can_stay_level,
    dead_ends,
    every_reach,
    games_of,
    most_matches,
    only_move,
    rules_within_reach,
    shuts_every_seat,
)
from bedlam_rules.base import Problem, ThemeError, fold, is_invisible, listed, looks, name_of, quote
from bedlam_rules.core import Level, Outcome, copies, finish, judge, place
from bedlam_rules.theme import Theme
from bedlam_rules.theme.catalogue import BOX, PHRASES, RULE_SHEET, count_words
from bedlam_rules.theme.keys import Settings, path_of
from bedlam_rules.theme.phrases import ENGLISH, primary_language
from bedlam_rules.theme.theme import by_card, every_number, has_listed_lanes
from bedlam_rules.theme.values import MOST_PROBLEMS, KeyPath
from bedlam_rules.theme_files.art_folders import art_problems, has_art_for_cards
from bedlam_rules.theme_files.discovery import files_named, real_path, zip_of
from bedlam_rules.theme_files.languages import (
    Languages,
    languages_of_phrases,
    languages_of_words,
    phrases_shown_by,
)
from bedlam_rules.theme_files.loading import ThemeFile, open_theme
from bedlam_rules.theme_files.toml import parse_toml, read_text, toml_line

_MOST_PLACES_NAMED = 8


def doubts_about_ending(theme: Theme) -> Iterator[tuple[KeyPath, str]]:
    """Yield at most one doubt of each kind, about the worst case."""
    yield from _stranded_pieces(theme)
    yield from _cards_that_do_not_matter(theme)
    yield from _endless_ties(theme)


def _stranded_pieces(theme: Theme) -> Iterator[tuple[KeyPath, str]]:
    found = {game: dead_ends(theme, *game) for game in games_of(theme)}
    if hopeless := [game for game in found if shuts_every_seat(found[game], game.players)]:
        worst = found[hopeless[0]][0]
        counts = [game.players for game in hopeless if game.level is worst.level]
        fault = f"{_among(counts, worst.level)}, nobody can finish: {_blockage(theme, worst)}"
    elif every := [dead_end for in_game in found.values() for dead_end in in_game]:
        worst = max(every, key=_gravity)
        fault = f"{_among([worst.players], worst.level)}, {_stranding(theme, worst)}"
    else:
        return
    key, fix = _advice(theme, worst)
    yield path_of(key), f"{fault}; {fix}"


def _gravity(dead_end: DeadEnd) -> tuple[bool, bool]:
    """A seat's own lane matters more than one that may be picked, and a shut lane most of all."""
    is_a_seats_own = dead_end.lane < dead_end.players
    return is_a_seats_own, dead_end.is_shut


def _among(counts: Sequence[int], level: Level) -> str:
    return f"with {listed(counts, 'or')} players at the {level} level"


def _stranding(theme: Theme, dead_end: DeadEnd) -> str:
    if dead_end.is_shut:
        return f"one lane never reaches the finish: {_blockage(theme, dead_end)}"
    *earlier, last = dead_end.stranded[-_MOST_PLACES_NAMED:]
    places = listed([*earlier, _square(theme, dead_end.lane, last)], "or")
    stranded = f"no possible moves finish from progress {places}"
    return f"a piece can be stranded: {_lane(dead_end)}, {stranded}"


def _blockage(theme: Theme, dead_end: DeadEnd) -> str:
    furthest = _square(theme, dead_end.lane, dead_end.stranded[-1])
    return f"{_lane(dead_end)}, no piece gets past progress {furthest}"


def _lane(dead_end: DeadEnd) -> str:
    picked = ", which a player may pick" if dead_end.lane >= dead_end.players else ""
    return f"on lane {dead_end.lane + 1}{picked}"


def _square(theme: Theme, lane: int, progress: int) -> str:
    piece = place(theme, lane, progress)
    way = "home" if piece.crowned else "out"
    return f"{progress} (square {piece.square} on the way {way}, {quote(piece.picture)})"


class _Change(NamedTuple):
    """A change to one key, in words, and as the theme that it gives."""

    key: str
    words: str
    changed: Theme


def _advice(theme: Theme, dead_end: DeadEnd) -> tuple[str, str]:
    """Give the key to blame and what to do. Each change is tried before it is advised."""
    changes, cures = list(_changes(theme, dead_end)), dict[str, str]()
    for key, words, changed in changes:
        if key not in cures and not dead_ends(changed, dead_end.players, dead_end.level):
            cures[key] = words
    if cures:
        return next(iter(cures)), ", or ".join(cures.values())
    keys = list(dict.fromkeys(change.key for change in changes))
    return keys[0], f"no one change is enough, so look at {listed(keys)} together"


def _changes(theme: Theme, dead_end: DeadEnd) -> Iterator[_Change]:
    """Yield changes that might free a piece. Of those to one key, the smallest comes first."""

    def to_rule(name: str, value: object, words: str) -> _Change:
        return _Change(f"rules.{name}", words, theme.replace(rules={name: value}))

    rules, jumps = theme.rules, dict(theme.board.jumps)
    if ahead := [start for start in jumps if start > dead_end.stranded[-1]]:
        others = {start: end for start, end in jumps.items() if start != ahead[0]}
        words = f"move or remove the jump at {ahead[0]}"
        yield _Change("board.jumps", words, theme.replace(board={"jumps": others}))
    if jumps:
        yield _Change("board.jumps", "remove the jumps", theme.replace(board={"jumps": {}}))
    if rules.moves:
        yield to_rule("moves", [rules.moves[0], 1, *rules.moves[2:]], "let one match move 1")
        yield to_rule("moves", [], "remove moves")
    if rules.overshoot != "wins":
        yield to_rule("overshoot", "wins", 'set overshoot = "wins"')
    if any(extra.move for extra in theme.deck.extras):
        still = [
            {"name": extra.name, "count": extra.count, "wild": extra.wild}
            for extra in theme.deck.extras
        ]
        yield _Change(
            "deck.extras", "give the extras no move", theme.replace(deck={"extras": still})
        )
    if theme.deck.extras:
        yield _Change("deck.extras", "remove the extras", theme.replace(deck={"extras": []}))
    if dead_end.level is Level.ADVANCED:
        no_sets = theme.deck.hand  # a set then leaves no room for a match
        yield to_rule("set_size", no_sets, "raise set_size")
    if theme.deck.hand < len(theme.pictures) and not theme.deck.extras:
        hand = len(theme.pictures)
        yield _Change("deck.hand", f"set hand = {hand}", theme.replace(deck={"hand": hand}))


def _cards_that_do_not_matter(theme: Theme) -> Iterator[tuple[KeyPath, str]]:
    moves = {game: only_move(theme, *game) for game in games_of(theme)}
    if even := [game for game, move in moves.items() if move is not None and move > 0]:
        level, move = even[0].level, moves[even[0]]
        counts = [count.players for count in even if count.level is level and moves[count] == move]
        is_endless = theme.rules.ties == "play_on" and not theme.rules.turn_limit
        result = "no game can end" if is_endless else "nobody can get ahead"
        fault = f"every hand moves {move}, so the cards make no difference and {result}"
        yield ("rules", "moves"), f"{_among(counts, level)}, {fault}; let more matches move further"


def _endless_ties(theme: Theme) -> Iterator[tuple[KeyPath, str]]:
    if theme.rules.ties != "play_on" or theme.rules.turn_limit:
        return
    every_count = every_number(theme)
    if counts := [players for players in every_count if can_stay_level(theme, players)]:
        limit = 10 * ceil(finish(theme) / 10)  # a turn for each square, rounded up
        fault = "two leaders can gather equally good hands in every turn and stay level for ever"
        fix = f'set turn_limit = {limit}, or ties = "shared"'
        yield (
            ("rules", "ties"),
            f'is "play_on", but with {listed(counts, "or")} players, {fault}; {fix}',
        )


Doubt: TypeAlias = tuple[KeyPath, str]


def _rules_doubts(theme: Theme, own: Settings) -> Iterator[Doubt]:
    """Yield the doubts about a theme whose file sets the keys of ``own``."""
    if theme.rules.advanced_level:
        yield from _out_of_reach(theme)
    yield from _lanes_alike(theme, own)
    yield from _pictures_on_no_square(theme)
    for key, why in _idle_keys(theme, own):
        yield path_of(key), f"has no effect: {why}"
    most = most_matches(theme, theme.players.max)
    if len(theme.rules.moves) > most + 1 and not _has_usual_moves(theme):
        why = f"as no hand has more than {most} matches; remove the rest"
        yield ("rules", "moves"), f"has no effect past its first {most + 1} entries, {why}"
    yield from doubts_about_ending(theme)
    yield from _idle_on_the_board(theme)


def thousands(rules: object) -> Iterator[Doubt]:
    """Doubt a ``turn_limit`` written as 1.000."""
    if (
        isinstance(rules, dict)
        and isinstance(limit := rules.get("turn_limit"), float)
        and 0 < limit <= 10
    ):
        fix = f"write {limit:.0f} with no point, or {limit:.0f}000 if it marks thousands"
        yield ("rules", "turn_limit"), f"is read as {limit:.0f}; {fix}"


def _player_counts(theme: Theme) -> range:
    return range(theme.players.max, theme.players.min - 1, -1)


def _out_of_reach(theme: Theme) -> Iterator[Doubt]:
    missing = [
        outcome
        for outcome in (Outcome.BONUS, Outcome.PENALTY)
        if not any(can_happen(outcome, theme, players) for players in _player_counts(theme))
    ]
    if not missing:
        return
    rules, most = theme.rules, copies(theme, theme.players.max)[theme.pictures[0]]
    room = f"a hand has {theme.deck.hand} cards and the deck at most {most} of a picture"
    values = rules_within_reach(theme, theme.players.max) or {"advanced_level": False}
    fix = f"try {listed(toml_line(*pair) for pair in values.items())} under [rules]"
    if Outcome.BONUS in missing:
        needs = f"it takes {rules.bonus_needs} matches and a set of {rules.set_size}"
        yield ("rules", "bonus_needs"), f"nobody can win a bonus: {needs}, but {room}; {fix}"
    if Outcome.PENALTY in missing:
        key, why = "set_size", f"it takes a set of {rules.set_size} and too few matches, but {room}"
        if rules.bonus_needs == 1 and not rules.penalty_without_match:
            key, why = "bonus_needs", "one match is already enough for a bonus"
        yield ("rules", key), f"the twist can never happen: {why}; {fix}"


def _lanes_alike(theme: Theme, own: Settings) -> Iterator[Doubt]:
    lanes, pictures = theme.board.lanes, len(theme.pictures)
    if not has_listed_lanes(theme):
        if own.get("players.max", 0) > pictures:
            repeat = f"generated lanes repeat after {pictures}, which makes the seats unequal"
            fix = (
                f"add pictures, or set max = {pictures}"
                if theme.players.min <= pictures
                else "add pictures"
            )
            yield ("players", "max"), f"is {theme.players.max}, but {repeat}; {fix}"
        return
    for number, lane in enumerate(lanes):
        if (first := lanes.index(lane)) < number:
            alike = f"lanes {first + 1} and {number + 1} are alike"
            fresh = [name for name in theme.pictures if (name, *lane[1:]) not in lanes]
            fix = f"try starting one on {listed(map(quote, fresh[:2]), 'or')}"
            message = f"{alike}, so their players will want the same cards"
            yield ("board", "lanes", number), f"{message}; {fix if fresh else 'change one'}"


def _pictures_on_no_square(theme: Theme) -> Iterator[Doubt]:
    on_the_board = set(chain(*theme.board.lanes))
    if missing := [quote(picture) for picture in theme.pictures if picture not in on_the_board]:
        key, fix = ("board", "lanes"), "edit the lanes, or run bedlam-rules tune"
        if not has_listed_lanes(theme):
            key, fix = ("board", "length"), "make the board longer"
        yield key, f"no square shows {listed(missing, 'or')}, so nobody will collect it; {fix}"


def _has_usual_moves(theme: Theme) -> bool:
    counts = range(most_matches(theme, theme.players.max) + 1)
    return all(judge(theme.rules, Level.MAIN, count, False)[0] == count for count in counts)


def _idle_keys(theme: Theme, own: Settings) -> Iterator[tuple[str, str]]:
    rules, hand = theme.rules, theme.deck.hand
    if rules.swap_limit >= hand:
        yield (
            "rules.swap_limit",
            f"a hand has only {hand} cards; lower it to {hand - 1}, or remove it",
        )
    if rules.alike and rules.swap_limit == 1:
        yield "rules.alike", "with swap_limit = 1 every swap is alike; remove one of the two"
    if rules.moves and _has_usual_moves(theme):
        yield "rules.moves", "every hand moves one square for each match, as usual; remove it"

    if own.get("deck.hand") == len(theme.pictures) and "extends" not in own:
        yield "deck.hand", "a hand has a card for each picture anyway; remove it"


def _idle_on_the_board(theme: Theme) -> Iterator[Doubt]:
    overshoot = theme.rules.overshoot
    if overshoot != "wins" and not any(reach.overshoots for reach in every_reach(theme)):
        yield ("rules", "overshoot"), "has no effect: no move can pass the finish; remove it"
    if theme.rules.ties == "furthest" and (why := _why_none_goes_further(theme)):
        fix = 'set ties = "shared", which plays the same'
        yield ("rules", "ties"), f'is "furthest", which has no effect: {why}; {fix}'
    for start in _jumps_out_of_reach(theme):
        why = f"no move can end on {start}"
        yield ("board", "jumps", str(start)), f"has no effect: {why}; move it or remove it"


def _why_none_goes_further(theme: Theme) -> str | None:
    if theme.rules.overshoot != "wins":
        return f'with overshoot = "{theme.rules.overshoot}", no piece can pass the finish'
    finishes: set[int] = set()
    for reach in every_reach(theme):
        finishes |= {progress for progress in reach.stands if progress >= finish(theme)}
        if len(finishes) > 1:
            return None
    return f"every piece that finishes does so at progress {min(finishes)}" if finishes else None


def _jumps_out_of_reach(theme: Theme) -> list[int]:
    starts, reaches = {start for start, _ in theme.board.jumps}, every_reach(theme)
    while starts and (reach := next(reaches, None)):
        starts -= reach.lands
    return sorted(starts)


_QUOTE = "[\"'\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb\u300c\u300d\uff02]"
_RUN_TOGETHER = re.compile(rf"{_QUOTE}\s*[,\uff0c\u3001]\s*{_QUOTE}")


def _names_doubts(theme: Theme) -> Iterator[Doubt]:
    """Yield a doubt for each name that looks like another, or like several."""
    seen: dict[str, str] = {}
    for at, name in enumerate(theme.cards):
        extra = at - len(theme.pictures)
        path: KeyPath = ("pictures", at) if extra < 0 else ("deck", "extras", extra)
        if (twin := seen.setdefault(looks(name), name)) != name:
            odd = [char for char in name + twin if is_invisible(char)] or [*name, *twin]
            differ = f"they differ only by {name_of(max(odd))}"
            yield path, f"{quote(name)} looks the same as {quote(twin)}: {differ}; rename one"
        if _RUN_TOGETHER.search(name):
            fix = 'retype the quotes between them as straight ones (")'
            yield path, f"{quote(name)} is one name, but looks like several; {fix}"


def _shadowing_doubts(path: Path, extends: str, places: tuple[Path, ...]) -> Iterator[Doubt]:
    """Yield a doubt if asking for this file's name would miss a theme that has it too."""
    if fold(extends) == fold(path.stem) or zip_of(path):  # hiding is the point, or cannot happen
        return
    try:
        rivals = {real_path(other): other for other in files_named(path.stem, places)}
    except ThemeError:  # another source's fault is not this file's
        return
    if (real := real_path(path)) in rivals:
        hidden = list(rivals)[list(rivals).index(real) + 1 :]
    else:  # a draft: an installed copy of itself is no rival
        hidden = [
            rival for rival, other in rivals.items() if not _is_copy(Path(real), other, places)
        ]
    if hidden:
        fix = f"rename this file, say to my-{path.name}, or add extends = {quote(path.stem)}"
        yield (), f"the name {quote(path.stem)} hides the theme in {hidden[0]}; {fix}"


def _is_copy(draft: Path, other: Path, places: tuple[Path, ...]) -> bool:
    in_package = real_path(other.parent) not in map(real_path, places)
    try:
        return (in_package and draft.parent.name == other.parent.name) or (
            read_text(draft) == read_text(other)
        )
    except ThemeError:
        return False


_SHOWN = 6
_ON_PAPER = {phrase.name for phrase in (*RULE_SHEET, *BOX)}


def _translation_doubts(file: ThemeFile) -> Iterator[Doubt]:
    """Yield a doubt for the words, and one for the phrases, that are still in another language."""
    theme = file.theme
    if _loses_its_look(file):
        lost = "these have other names than the parent's, so its art and colours are not inherited"
        assert file.parent
        table = _translation_line(dict(zip(file.parent.theme.cards, theme.cards, strict=True)))
        fix = f"if they are other pictures, add translation = false; if the same, add {table}"
        yield ("pictures",), f"{lost}; {fix}"
    yield from _inherited_lines(file)
    if primary_language(theme.language) == ENGLISH:
        return
    for language, keys in _foreign(theme, languages_of_words(file)).items():
        if keys := [key for key in keys if _needs_translating(theme, key)]:
            fix = "translate each, or set it in this file to keep it"
            if all(key in file.own for key in keys):
                fix = "translate each"
            yield path_of(keys[0]), f"{_players_will_read(language, keys)}; {fix}"
    own, shown = dict(file.own.get("phrases", ())), phrases_shown_by(theme)
    for language, names in _foreign(theme, languages_of_phrases(file)).items():
        if names := [name for name in names if name in shown and PHRASES[name].has_words]:
            fix = "translate each" if own.keys() >= set(names) else _how_to_list_phrases(file)
            some = names[:_SHOWN]
            if len(names) > _SHOWN:
                some.append(f"{len(names) - _SHOWN} more")
            where = "" if _ON_PAPER.intersection(names) else ", though only on a screen"
            yield ("phrases", names[0]), f"{_players_will_read(language, some)}{where}; {fix}"


def _translation_by_order(file: ThemeFile, written: object) -> Iterator[Doubt]:
    if written is True and (names := file.names_for_parents_cards()):
        risk = "pairs the cards by their order, which goes wrong if the parent's order changes"
        fix = f"delete the line for pictures, and replace this one with {_translation_line(names)}"
        yield ("translation",), f"{risk}; {fix}"


def _cards_left_out(file: ThemeFile, written: object) -> Iterator[Doubt]:
    """A parent may gain a card after it was translated."""
    if isinstance(written, dict):
        named = set(map(fold, written))
        if cards := [
            quote(card) for card in file.names_for_parents_cards() if fold(card) not in named
        ]:
            fix = "add a line for each, even if its name stays the same"
            yield ("translation",), f"has no new name for {listed(cards)}; {fix}"


def _translation_line(names: dict[str, str]) -> str:
    pairs = ", ".join(toml_line(old, new) for old, new in names.items())
    return f"translation = {{ {pairs} }}"


def _inherited_lines(file: ThemeFile) -> Iterator[Doubt]:
    """Doubt a description, notes and captions that are left in the parent's language."""
    if file.parent is None:
        return
    theme, parent, names = file.theme, file.parent.theme, file.names_for_parents_cards()
    language = primary_language(parent.language)
    if language == primary_language(theme.language):
        return
    if theme.description and theme.description == parent.description:
        yield ("description",), f"{_players_will_read(language, ['description'])}; translate it"
    if set(theme.notes) & set(parent.notes):
        yield ("notes",), f"{_players_will_read(language, ['notes'])}; translate each"
    captions = by_card(theme, "captions")
    for card, caption in by_card(parent, "captions").items():
        if count_words(caption) and captions.get(names.get(card, "")) == caption:
            what = [f"the caption of {quote(card)}"]
            yield ("captions", card), f"{_players_will_read(language, what)}; translate it"


def _loses_its_look(file: ThemeFile) -> bool:
    """Tell whether a file seems to be a translation, and loses something by not saying so."""
    if file.parent is None or "translation" in file.own:
        return False
    theme, parent = file.theme, file.parent.theme
    seems_translated = (
        primary_language(theme.language) != primary_language(parent.language)
        and len(theme.pictures) == len(parent.pictures)
        and len(theme.deck.extras) == len(parent.deck.extras)
        and set(theme.pictures) != set(parent.pictures)
    )
    return seems_translated and (any(parent.colours) or has_art_for_cards(file.parent))


def _foreign(theme: Theme, languages: Languages) -> dict[str, list[str]]:
    by_language: dict[str, list[str]] = {}
    for name, language in languages.items():
        if language != primary_language(theme.language):
            by_language.setdefault(language, []).append(name)
    return by_language


def _needs_translating(theme: Theme, key: str) -> bool:
    if key == "timer.name":
        return not theme.timer.name[0].isupper()  # a name such as Colin stays as it is
    if key == "pictures":
        return any(map(count_words, theme.pictures))
    return theme.rules.advanced_level or key != "words.advanced"


def _players_will_read(language: str, names: list[str]) -> str:
    which = "English" if language == ENGLISH else f"the language {quote(language)}"
    return f"players will read {which} for {listed(names)}"


def _how_to_list_phrases(file: ThemeFile) -> str:
    name = file.path.name if file.path else "FILE"
    typed = name if re.fullmatch(r"[\w.-]+", name) else f'"{name}"'
    command = f"bedlam-rules new NAME --language {file.theme.language} --extends {typed}"
    return f"to get a file with each of them marked, run: {command}"


def find_warnings(theme: Theme, path: Path, places: tuple[Path, ...]) -> tuple[Problem, ...]:
    """List the doubts about a valid theme that was read from ``path``."""
    data, problems = parse_toml(read_text(path), str(path))
    file = open_theme(path, places)
    doubts = chain(
        _rules_doubts(theme, file.own),
        thousands(data.get("rules")),
        _names_doubts(theme),
        _translation_by_order(file, data.get("translation")),
        _cards_left_out(file, data.get("translation")),
        _translation_doubts(file),
        _shadowing_doubts(path, file.own.get("extends", ""), places),
    )
    for key, message in islice(doubts, MOST_PROBLEMS):
        problems.add(key, message)
    return (*problems.found, *art_problems(file)[:MOST_PROBLEMS])
