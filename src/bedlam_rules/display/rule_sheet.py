"""What the rule sheet says: only the rules that are on, with figures from the core."""

from collections.abc import Iterator

from bedlam_rules.analysis import can_happen, example_hand, hand_for, most_matches
from bedlam_rules.core import (
    Level,
    Outcome,
    check_level,
    judge,
    largest_gift,
    levels_of,
    score_hand,
    whole_deck,
)
from bedlam_rules.display.words import move_words, printed_jump_list, worth_in_words
from bedlam_rules.hosting.narration import phrase_list
from bedlam_rules.theme import Theme
from bedlam_rules.theme.cards import Hand
from bedlam_rules.theme.phrases import printable_line
from bedlam_rules.theme.rules import RULES
from bedlam_rules.theme.theme import check_theme_type


def how_to_play(
    theme: Theme, *, level: Level | str | None = None
) -> tuple[tuple[str, tuple[str, ...]], ...]:
    """Give the rule sheet as ``(heading, sentences)`` pairs of plain text, in the theme's phrases.

    With a ``level``, it has only what that level needs. Without one, it covers every level. A rule
    that can never apply with the theme's deck is left out. The theme's ``notes`` come last.
    """
    check_theme_type(theme)
    levels = levels_of(theme) if level is None else (check_level(level, theme),)
    outcomes = _outcomes_of_sets(theme) if Level.ADVANCED in levels else set()
    worded_here = {
        "setup": _setting_up(theme),
        "swapping": _swapping(theme),
        "scoring": _scoring(theme),
        "moving": _moving(theme, outcomes),
        "winning": _winning(theme),
    }
    sections = [
        (theme.phrase(f"heading_{section}"), [*sentences, *_declared(theme, section)])
        for section, sentences in worded_here.items()
    ]
    if Level.ADVANCED in levels and (added := [*_advanced(theme, outcomes)]):
        opening = [theme.phrase("rule_advanced")] if Level.MAIN in levels else []
        sections.append((theme.words.advanced, [*opening, *added]))
    if theme.notes:
        sections.append((theme.phrase("heading_notes"), [*map(printable_line, theme.notes)]))
    return tuple((heading, tuple(sentences)) for heading, sentences in sections)


def _declared(theme: Theme, section: str) -> Iterator[str]:
    """The sentences that rules declare for themselves, for each that is not at its default."""
    for name, rule in RULES.items():
        value = getattr(theme.rules, name)
        if rule.sheet and rule.sheet.section == section and value != rule.default:
            yield theme.phrase(f"rule_{name}", count=value, turn=value)


def _outcomes_of_sets(theme: Theme) -> set[Outcome]:
    """Which of the bonus and the twist can happen, with some number of players."""
    counts = range(theme.players.max, theme.players.min - 1, -1)
    return {
        outcome
        for outcome in (Outcome.BONUS, Outcome.PENALTY)
        if any(can_happen(outcome, theme, players) for players in counts)
    }


def _plain_moves(theme: Theme, level: Level) -> list[int]:
    """The move of a hand with no set, for each number of matches that a hand can hold."""
    counts = range(most_matches(theme, theme.players.max) + 1)
    return [judge(theme.rules, level, matches, has_set=False)[0] for matches in counts]


def _setting_up(theme: Theme) -> Iterator[str]:
    """Clauses 1 and 7.1."""
    yield theme.phrase("rule_deck", count=theme.deck.hand)
    if len(theme.board.lanes) > theme.players.min:
        yield theme.phrase("rule_first_lanes")
    yield theme.phrase("rule_lane")


def _swapping(theme: Theme) -> Iterator[str]:
    """Clauses 2 and 7.4."""
    yield theme.phrase("rule_timer", count=theme.timer.seconds)
    yield theme.phrase("rule_call")
    if largest_gift(theme) < theme.deck.hand:
        yield theme.phrase("rule_swap_limit", count=largest_gift(theme))
    if theme.rules.alike and largest_gift(theme) > 1:
        yield theme.phrase("rule_alike")
        if theme.deck.extras:
            yield theme.phrase("rule_alike_extras", cards=_extras(theme))


def _scoring(theme: Theme) -> Iterator[str]:
    """Clause 3 at the main level, 7.2 and 7.3."""
    yield theme.phrase("rule_matches")
    yield from _moves_for_matches(theme)
    backwards = [extra for extra in theme.deck.extras if extra.move < 0]
    for extra in theme.deck.extras:
        if extra.wild:
            yield theme.phrase("rule_wild", card=extra.name)
        if extra.move:
            name = "rule_extra_forward" if extra.move > 0 else "rule_extra_back"
            yield theme.phrase(name, card=extra.name, count=abs(extra.move))
        elif not extra.wild:
            yield theme.phrase("rule_extra_blank", card=extra.name)
        if backwards and extra == backwards[-1]:  # it refers to the sentence before
            yield theme.phrase("rule_backwards")


def _moves_for_matches(theme: Theme) -> Iterator[str]:
    moves = _plain_moves(theme, Level.MAIN)
    if all(move == matches for matches, move in enumerate(moves)):
        yield theme.phrase("rule_one_each")
        return
    yield theme.phrase("rule_moves")
    for matches, move in enumerate(moves):
        more_are_alike = set(moves[matches + 1 :]) == {move}
        name = "rule_move_for_more" if more_are_alike else "rule_move_for"
        yield theme.phrase(name, count=matches, move=move_words(theme, move))
        if more_are_alike:
            break


def _advanced(theme: Theme, outcomes: set[Outcome]) -> Iterator[str]:
    """The rest of clause 3, and clause 5."""
    rules = theme.rules
    if _plain_moves(theme, Level.ADVANCED) != _plain_moves(theme, Level.MAIN):
        yield theme.phrase("rule_match_cap", count=rules.match_cap)
    if outcomes:
        name = "rule_exact_set" if rules.exact_set else "rule_set"
        yield theme.phrase(name, count=rules.set_size)
        if theme.deck.extras:
            yield theme.phrase("rule_set_extras", cards=_extras(theme))
    if Outcome.BONUS in outcomes:
        yield theme.phrase("rule_bonus", count=rules.bonus_needs)
        yield theme.phrase("rule_bonus_use", count=rules.bonus)
        yield theme.phrase("rule_bonus_point")
        if not rules.push_finishers:
            yield theme.phrase("rule_protected")
    if Outcome.PENALTY in outcomes:
        name = "rule_twist" if rules.penalty else "rule_twist_stay"
        yield theme.phrase(name, count=rules.penalty)
        if not rules.penalty_without_match:
            yield theme.phrase("rule_twist_spared")


def _moving(theme: Theme, outcomes: set[Outcome]) -> Iterator[str]:
    """Clauses 4, 6.4, 7.6 and 7.7."""
    rules = theme.rules
    yield theme.phrase("rule_crown")
    yield theme.phrase("rule_carry_over" if rules.carry_over else "rule_halt")
    if _can_move_back(theme, outcomes):
        yield theme.phrase("rule_keep_crown" if rules.keep_crown else "rule_lose_crown")
    if theme.board.jumps:
        yield theme.phrase("rule_jumps", jumps=printed_jump_list(theme))
    yield theme.phrase("rule_redeal" if rules.redeal else "rule_keep_cards")


def _can_move_back(theme: Theme, outcomes: set[Outcome]) -> bool:
    return (
        Outcome.BONUS in outcomes
        or (Outcome.PENALTY in outcomes and theme.rules.penalty > 0)
        or min(_plain_moves(theme, Level.MAIN)) < 0
        or any(extra.move < 0 for extra in theme.deck.extras)
        or theme.rules.overshoot == "bounces"
    )


def _winning(theme: Theme) -> Iterator[str]:
    """Clauses 6, 7.5 and 7.8."""
    rules = theme.rules
    yield theme.phrase("rule_win")
    if rules.overshoot == "wins":
        yield theme.phrase(f"rule_ties_{rules.ties}")
        if rules.ties == "play_on":
            yield theme.phrase("rule_past_finish")
    else:
        yield theme.phrase(f"rule_{rules.overshoot}")
        yield theme.phrase("rule_ties_shared")  # nobody gets past the finish, so none is furthest


def _extras(theme: Theme) -> str:
    return phrase_list(theme, (extra.name for extra in theme.deck.extras))


_CLEAREST_MATCHES = (2, 3, 1)  # a few are easier to see than none or many


def examples(theme: Theme, players: int) -> Iterator[tuple[Hand, str, str]]:
    """Yield hands that this deck can make, each with the square's picture and what it is worth."""
    picture = theme.pictures[0]
    for hand, level in _example_hands(theme, players, picture):
        score = score_hand(theme, hand, picture, level=level)
        name = "example" if theme.rules.advanced_level else "example_one_level"
        move = worth_in_words(theme, score.move, score.outcome)
        level_name = getattr(theme.words, level)
        yield hand, picture, theme.phrase(name, level=level_name, picture=picture, move=move)


def _example_hands(theme: Theme, players: int, picture: str) -> Iterator[tuple[Hand, Level]]:
    """A plain hand, one with the extras, one that wins a bonus and one that the twist catches."""
    size = theme.deck.hand
    counts = [*_CLEAREST_MATCHES, *range(size + 1)]
    tried = (example_hand(theme, players, picture, matches, has_set=False) for matches in counts)
    plain = next(filter(None, tried), None) or tuple(whole_deck(theme, players)[:size])
    yield plain, Level.MAIN
    if extras := [extra.name for extra in theme.deck.extras if extra.name not in plain][: size - 1]:
        yield (*plain[: size - len(extras)], *extras), Level.MAIN
    if theme.rules.advanced_level:
        for outcome in (Outcome.BONUS, Outcome.PENALTY):
            if hand := hand_for(outcome, theme, players, picture):
                yield hand, Level.ADVANCED
