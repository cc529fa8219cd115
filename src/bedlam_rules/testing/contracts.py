"""What must hold of every state and every theme.

The invariants are stated from the outside, without the core's code, so that they can catch it out.
"""

import pickle
from collections import Counter
from itertools import cycle, islice, product

from bedlam_rules.analysis import hand_for, why_endless
from bedlam_rules.core import Level, Outcome, Phase, State, check_win, deal, levels_of
from bedlam_rules.hosting import Record, describe, dumps, loads, view
from bedlam_rules.hosting.snapshots import snapshot_of
from bedlam_rules.testing.scripted_game import Game, swaps_to
from bedlam_rules.theme import Theme
from bedlam_rules.theme.theme import check_theme_type
from bedlam_rules.theme_files.loading import parse_theme
from bedlam_rules.theme_files.toml import dump_theme


def check_invariants(state: State) -> None:
    """Raise ``AssertionError``, naming the fault, unless a state is one that the rules allow."""
    _check_cards(state)
    _check_pieces(state)
    _check_phase(state)


def check_theme(theme: Theme) -> None:
    """Raise ``AssertionError`` unless a theme survives every format and plays to a winner.

    A game must be able to end at each level, with every number of players. It plays one with the
    fewest and one with the most, and through a bonus if the theme has one. It is deterministic, so
    it can be called inside a Hypothesis test too.
    """
    check_theme_type(theme)
    _require(parse_theme(dump_theme(theme)) == theme, "the theme changes on its way through TOML")
    _require(Theme.from_data(theme.to_data()) == theme, "the theme changes as data")
    _require(pickle.loads(pickle.dumps(theme)) == theme, "the theme changes when pickled")
    fewest, most = theme.players.min, theme.players.max
    for players, level in product(range(fewest, most + 1), levels_of(theme)):
        why = why_endless(theme, players, level)
        _require(not why, f"with {players} players at the {level} level, no game can end: {why}")
    for players, level in product(sorted({fewest, most}), levels_of(theme)):
        start = deal(theme, players, seed=players, level=level)
        _check_a_whole_game(start)
        if level is Level.ADVANCED:
            _check_a_bonus(start)


def _require(condition: object, fault: str) -> None:
    if not condition:  # not an assert statement, which python -O would drop
        raise AssertionError(fault)


def _check_a_whole_game(start: State) -> None:
    game = Game(start)
    # Where pieces get home only by being pushed, there is a way that play_out cannot find.
    has_way = game.play_out()
    _check_history(game)
    _require(game.state.winners or not has_way, "the game ends with no winner")


def _check_a_bonus(start: State) -> None:
    for seat, piece in enumerate(start.pieces):
        if hand := hand_for(Outcome.BONUS, start.theme, start.players, piece.picture):
            game = Game(start)
            game.play_as_host(swaps_to(start, {seat: hand}))
            game.finish_turn()
            _check_history(game)
            _require(game.state.bonuses_used, "no bonus was won")
            return


def _check_history(game: Game) -> None:
    for played in game.history:
        check_invariants(played.state)
        words = [describe(event, game.start.theme) for event in played.events]
        _require(all(words), "an event has no words")
    _require(loads(dumps(game.state), State) == game.state, "a state changes when saved")
    _require(loads(dumps(game.record), Record) == game.record, "a record changes when saved")


def _check_cards(state: State) -> None:
    pictures, allowed, deck = state.theme.pictures, state.theme.players, state.theme.deck
    _require(allowed.min <= state.players <= allowed.max, "the theme forbids this many players")
    _require(len(state.hands) == state.players, "there is not one hand for each seat")
    _require(all(len(hand) == deck.hand for hand in state.hands), "a hand is not full")
    cards = Counter(card for hand in state.hands for card in hand)
    extras = [extra.name for extra in deck.extras for _ in range(extra.count)]
    pictured = islice(cycle(pictures), state.players * deck.hand - len(extras))
    _require(cards == Counter([*pictured, *extras]), "the hands are not the deck")
    for seat, count in enumerate(view(state, None).calls):
        _require(not count or state.phase is Phase.SWAPPING, "a call is open after time-up")
        if count and (call := view(state, seat).own_call):
            _require(Counter(call.cards) <= Counter(state.hands[seat]), "a call's cards are gone")
            _require(count <= (state.theme.rules.swap_limit or count), "a call is too large")
            shown = set(call.cards) & set(pictures)
            _require(len(shown) < 2 or not state.theme.rules.alike, "a call is not alike")


def _check_pieces(state: State) -> None:
    lanes, far_end = state.theme.board.lanes, state.theme.board.length - 1
    _require(len({piece.lane for piece in state.pieces}) == state.players, "a lane is shared")
    for piece in state.pieces + state.pieces_before:
        _require(piece.progress >= 0, "a piece is behind the start")
        square = max(far_end - abs(piece.progress - far_end), 0)
        _require(piece.square == square, "a piece's square does not follow from its progress")
        _require(piece.picture == lanes[piece.lane][square], "a piece has the wrong picture")
        _require(piece.crowned == (piece.progress >= far_end), "a piece's crown is wrong")


def _check_phase(state: State) -> None:
    phase, limit = state.phase, state.theme.rules.turn_limit
    _require(1 <= state.turn <= (limit or state.turn), "the turn is out of range")
    explained = 0 if phase is Phase.SWAPPING else state.players
    _require(
        len(state.scores) == len(state.pieces_before) == explained, "scores do not fit the phase"
    )

    won = [seat for seat, score in enumerate(state.scores) if score.outcome is Outcome.BONUS]
    chosen = [seat for seat, _ in snapshot_of(state).choices]
    _require(bool(state.pending_bonuses) == (phase is Phase.BONUS), "bonuses do not fit the phase")
    _require(sorted([*state.pending_bonuses, *chosen]) == won, "a bonus is lost or made up")

    finish = 2 * (state.theme.board.length - 1)
    *_, second, best = sorted(piece.progress for piece in state.pieces)
    _require(best <= finish or state.theme.rules.overshoot == "wins", "a piece has overshot")
    home = best >= finish and (best > second or state.theme.rules.ties != "play_on")
    ended = home or (state.turn == limit and phase is not Phase.SWAPPING)
    _require(phase is Phase.BONUS or ended == (phase is Phase.OVER), "the end is misjudged")
    _require(bool(check_win(state)) == (phase is Phase.OVER), "winners do not fit the phase")
