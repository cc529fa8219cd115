"""A game as text: the board and the hands, and a commentary as it goes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import inf

import attrs

from bedlam_rules.base import bad_setup, check_type, quote
from bedlam_rules.core import Phase, Piece, State, finish
from bedlam_rules.display.lettering import in_rows, pad, signs, table, width
from bedlam_rules.display.words import explain, extra_label
from bedlam_rules.hosting import (
    BonusChosen,
    Called,
    Event,
    Revealed,
    Swapped,
    TurnStarted,
    View,
    Withdrawn,
    Won,
    describe,
    view,
)
from bedlam_rules.hosting.narration import score_label, seat_name
from bedlam_rules.theme import Theme
from bedlam_rules.theme.phrases import for_encoding, isolated

_COLUMNS = 52  # for the squares of one lane, which leaves room for its labels in 100


def text(
    state_or_view: State | View, *, names: Sequence[str] | None = None, encoding: str = "utf-8"
) -> str:
    """Draw the board, and the hands that are known, in signs that the ``encoding`` has.

    A piece is ``[ >`` going out and ``< ]`` coming home. A ``+`` or ``-`` marks a jump on that leg.
    """
    game = check_type(state_or_view, State | View)
    try:
        "".encode(encoding)
    except (LookupError, TypeError):
        raise bad_setup("encoding", f"{quote(encoding)} is not an encoding's name") from None
    parts = (
        legend(game.theme, encoding),
        race(game, names, encoding),
        hand_rows(game, names, encoding),
    )
    return for_encoding("\n\n".join("\n".join(lines) for lines in parts if lines), encoding)


def padded_signs(theme: Theme, encoding: str) -> dict[str, str]:
    """Give the signs all one width, each kept from reordering its neighbours."""
    sign = signs(theme, encoding)
    widest = max(map(width, sign.values()))
    return {card: pad(isolated(own_sign), widest) for card, own_sign in sign.items()}


def legend(theme: Theme, encoding: str) -> list[str]:
    """Say which sign is which card, four to a line, and where the jumps are."""
    labels = {card: isolated(extra_label(theme, card)) for card in theme.cards}
    entries = [
        f"{sign} {isolated(card)}" + (f" ({labels[card]})" if labels[card] else "")
        for card, sign in padded_signs(theme, encoding).items()
        if sign.strip() != card or labels[card]
    ]
    lines = in_rows(entries, 4, "  ")
    if theme.board.jumps:
        jumps = ", ".join(f"{start}>{end}" for start, end in theme.board.jumps)
        lines.append(f"  {theme.phrase('jumps', jumps=jumps)}")
    return lines


def lane_table(theme: Theme, encoding: str) -> list[str]:
    """Draw every lane in full, in blocks of squares if the board is long."""
    sign = padded_signs(theme, encoding)
    per_line = 80 // (max(map(width, sign.values())) + 2)
    lines = []
    for first in range(0, theme.board.length, per_line):
        squares = range(first, min(first + per_line, theme.board.length))
        rows = [
            [f"lane {place + 1}", *(sign[lane[square]] for square in squares)]
            for place, lane in enumerate(theme.board.lanes)
        ]
        lines += ["", *table([["", *map(str, squares)], *rows], "  ")]
    return lines


def race(game: State | View, names: Sequence[str] | None, encoding: str) -> list[str]:
    """Draw each seat's lane, its piece, and how far that has come."""
    theme, sign = game.theme, padded_signs(game.theme, encoding)
    furthest = inf if theme.rules.ties == "play_on" else finish(theme)
    rows = [
        [
            isolated(seat_name(theme, names, seat)),
            _track(theme, piece, sign),
            f"{min(piece.progress, furthest)}/{finish(theme)}",
            isolated(theme.words.crown) if piece.crowned else "",
        ]
        for seat, piece in enumerate(game.pieces)
    ]
    return table(rows, "  ")


def _track(theme: Theme, piece: Piece, sign: Mapping[str, str]) -> str:
    lane, jumps = theme.board.lanes[piece.lane], dict(theme.board.jumps)
    fits = max(_COLUMNS // (width(sign[lane[0]]) + 2), 12)
    first = max(min(piece.square - fits // 2, len(lane) - fits), 0)
    cells = []
    for square, picture in enumerate(lane[first : first + fits], first):
        progress = finish(theme) - square if piece.crowned else square
        mark = " " if progress not in jumps else "+" if jumps[progress] > progress else "-"
        cells.append(f" {sign[picture]}{mark}")
    here = sign[piece.picture]
    cells[piece.square - first] = f"<{here}]" if piece.crowned else f"[{here}>"
    return ("~" if first else "|") + "".join(cells) + ("~" if first + fits < len(lane) else "|")


def hand_notes(game: State | View) -> list[str]:
    """Give what to say beside each hand: its score, or while swapping the size of its call."""
    say = game.theme.phrase
    if game.scores:
        scored = zip(game.scores, game.hands, strict=True)
        return [score_label(game.theme, score, hand) for score, hand in scored]
    calls = (game if isinstance(game, View) else view(game, None)).calls
    return [say("offering", count=count) if count else "" for count in calls]


def hand_rows(
    game: State | View, names: Sequence[str] | None, encoding: str, indent: str = "  "
) -> list[str]:
    """Draw the hands that are known, and the calls."""
    sign = padded_signs(game.theme, encoding)
    rows = [
        [
            isolated(seat_name(game.theme, names, seat)),
            " ".join(map(sign.__getitem__, hand or ())),
            isolated(note),
        ]
        for seat, (hand, note) in enumerate(zip(game.hands, hand_notes(game), strict=True))
        if hand or note
    ]
    return table(rows, indent)


_SMALL_NEWS = Called | Withdrawn | Swapped | BonusChosen


@attrs.define
class Commentary:
    """Gives the lines that tell a game.

    If ``verbose``, it tells each swap and explains every piece's move. Otherwise it counts the
    swaps, and explains only the moves of the ``person``'s seat.
    """

    theme: Theme
    encoding: str
    verbose: bool
    person: int | None = None
    _swaps: int = 0

    def opening(self, state: State) -> list[str]:
        """Name the game, and draw its start."""
        level = getattr(self.theme.words, state.level)
        return [
            self.theme.phrase("title", level=level, count=state.players),
            *["", *legend(self.theme, self.encoding), "", *race(state, None, self.encoding)],
            *["", self.theme.phrase("turn", turn=state.turn)],
        ]

    def step(self, state: State, events: Iterable[Event]) -> Iterator[str]:
        """Tell of one step, given the state after it."""
        theme = self.theme
        for event in events:
            self._swaps += isinstance(event, Swapped)
            if isinstance(event, TurnStarted):
                yield from ["", theme.phrase("turn", turn=event.turn)]
            elif isinstance(event, Revealed):
                yield f"  {theme.phrase('time_up', count=self._swaps)}"
                yield from hand_rows(state, None, self.encoding, "    ")
                self._swaps = 0
            elif not isinstance(event, Won) and (
                self.verbose or not isinstance(event, _SMALL_NEWS)
            ):
                yield f"  {describe(event, theme)}"
        if state.phase in {Phase.MOVED, Phase.OVER}:
            yield from self._explanations(state)
            yield from ["", *race(state, None, self.encoding)]

    def _explanations(self, state: State) -> Iterator[str]:
        for seat in range(state.players):
            if self.verbose or seat == self.person:
                yield from ["", f"  {self.theme.phrase('seat', seat=seat)}"]
                yield from (f"    {sentence}" for sentence in explain(state, seat))

    def closing(self, state: State) -> list[str]:
        """Name the winners, if there are any."""
        if state.winners:
            return ["", *_why_it_ended(state), describe(Won(state.winners), self.theme)]
        return ["", self.theme.phrase("unfinished", turn=state.turn)]


def _why_it_ended(state: State) -> list[str]:
    """A win needs no explaining, unless the winners are not home."""
    if state.pieces[state.winners[0]].progress >= finish(state.theme):
        return []
    return [state.theme.phrase("rule_turn_limit", turn=state.turn)]
