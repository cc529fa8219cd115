"""A person's seat in the terminal. Time is counted in chances, so there is no hurry."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from bedlam_rules.base import RuleError, names_starting
from bedlam_rules.cli.console import console_encoding, say
from bedlam_rules.core import Phase, deal
from bedlam_rules.display.lettering import in_rows, table
from bedlam_rules.display.text_board import Commentary, padded_signs, race
from bedlam_rules.hosting import (
    Accept,
    Action,
    Call,
    Called,
    ChooseBonus,
    Swapped,
    View,
    Withdraw,
    describe,
    legal_actions,
    view,
)
from bedlam_rules.hosting.narration import phrase_list
from bedlam_rules.playing import Session, Step
from bedlam_rules.playing.bot_game import GameSetup
from bedlam_rules.theme.cards import LARGEST_HAND, Hand
from bedlam_rules.theme.phrases import isolated
from bedlam_rules.theme.theme import by_card
from bedlam_rules.theme.values import LONGEST_NAME

_HELP = (("1 3", "help_call"), ("@2 1 3", "help_accept"), ("-", "help_withdraw"))


class _SlipError(Exception):
    """What was typed cannot be understood. The message is for the player."""


class HumanSeat:
    """Runs a ``Session``, stopping its clock at each of the person's chances."""

    def __init__(self, setup: GameSetup, seed: int, seat: int, commentary: Commentary) -> None:
        start = deal(setup.theme, setup.players, seed=seed, level=setup.level)
        bots = {at: make for at, (_, make) in setup.seating_around(seat, seed).items()}
        self.session = Session(
            start, bots=bots, seed=seed, now=0, chances=setup.chances, courtesy=0
        )
        self._setup, self._seat, self._commentary, self._now = setup, seat, commentary, 0.0
        self._phrase = setup.theme.phrase

    def play(self) -> None:
        """Play to the end of the game, or of the input."""
        session, who = self.session, self._phrase("seat", seat=self._seat)
        theme = self._setup.theme
        captions = [
            f"{isolated(card)}: {isolated(line)}"
            for card, line in by_card(theme, "captions").items()
        ]
        say(
            self._phrase("your_seat", who=who),
            *theme.notes,
            *captions,
            "",
            *self._commentary.opening(session.state),
        )
        while session.deadline is not None:
            if self._seat in session.state.pending_bonuses:
                self._choose_bonus()
            elif session.state.phase is Phase.SWAPPING:
                self._swap()
            else:
                self._advance(session.deadline)
        say(*self._commentary.closing(session.state))

    def _swap(self) -> None:
        began, chances, seconds = self._now, self._setup.chances, self._setup.theme.timer.seconds
        for taken in range(chances):
            self._advance(began + seconds * (taken + 0.5) / chances)
            seen = view(self.session.state, self._seat)
            say(*self._situation(seen, chances - taken))
            self._ask(partial(self._read_trade, seen.own_hand), self._help())
        while self.session.state.phase is Phase.SWAPPING:
            self._advance(self.session.deadline or 0)

    def _choose_bonus(self) -> None:
        theme, seen = self._setup.theme, view(self.session.state, self._seat)
        options = {
            str(at): action
            for at, action in enumerate(legal_actions(seen), 1)
            if isinstance(action, ChooseBonus)
        }
        menu = ["", f"  {self._phrase('choose_bonus')}"]
        for number, option in options.items():
            name = "option_forward" if option.push is None else "option_push"
            who = self._phrase("seat", seat=option.push)
            menu.append(f"    {number}  {self._phrase(name, who=who, count=theme.rules.bonus)}")

        def read(line: str) -> Action:
            if line not in options:
                raise _SlipError(" / ".join(options))
            return options[line]

        say("", *race(seen, None, console_encoding()), *menu)
        self._ask(read, menu)

    def _ask(self, read: Callable[[str], Action | None], help_lines: Sequence[str]) -> None:
        """Ask until the person passes or does something legal."""
        while True:
            line = unicodedata.normalize("NFKC", input("> ")).strip()
            try:
                if line == "?":
                    say(*help_lines)
                    continue
                if action := read(line):
                    self._tell([self.session.submit(self._seat, action)])
                return
            except _SlipError as slip:
                say(f"  {slip}")
            except RuleError as error:
                say(f"  {self._phrase(f'refused_{error.code}')}")

    def _advance(self, now: float) -> None:
        self._now = now
        self._tell(self.session.advance(now))

    def _tell(self, steps: Iterable[Step]) -> None:
        for step in steps:
            say(*self._commentary.step(step.state, step.events))
            for event in () if self._commentary.verbose else step.events:
                if isinstance(event, Swapped) and self._seat in {event.a, event.b}:
                    say(f"  {describe(event, step.state.theme)}")

    def _situation(self, seen: View, left: int) -> list[str]:
        theme, picture = seen.theme, seen.own_piece.picture
        sign, symbols = padded_signs(theme, console_encoding()), by_card(theme, "symbols")
        matching = {picture, *theme.deck.wilds}
        cards = [
            f"{at:2} "
            f"{sign[card] + ' ' if card in symbols else ''}{isolated(card)}"
            f"{' *' * (card in matching)}"
            for at, card in enumerate(seen.own_hand, 1)
        ]
        offers = [
            f"  {'  ' if at == self._seat else f'@{at}'}  {describe(Called(at, count), theme)}"
            for at, count in enumerate(seen.calls)
            if count
        ]
        head = [
            self._phrase("your_hand"),
            f"* {self._phrase('collect', picture=picture)}",
            self._phrase("chances_left", count=left),
        ]
        return ["", f"  {'  |  '.join(head)}", *in_rows(cards, 4, "  "), *offers]

    def _help(self) -> list[str]:
        lines = table([(typed, self._phrase(name)) for typed, name in _HELP], "  ")
        rules, more = self._setup.theme.rules, [self._phrase("help_pass")]
        if rules.swap_limit:
            more.append(self._phrase("rule_swap_limit", count=rules.swap_limit))
        if rules.alike:
            more.append(self._phrase("rule_alike"))
        return [*lines, *(f"  {line}" for line in more)]

    def _read_trade(self, hand: Hand, line: str) -> Action | None:
        if line in {"", "-"}:
            return Withdraw() if line else None
        if accepting := re.fullmatch(r"@\s*(\d{1,9})?(.*)", line):
            return Accept(int(accepting[1] or -1), self._read_cards(hand, accepting[2]))
        return Call(self._read_cards(hand, line))

    def _read_cards(self, hand: Hand, line: str) -> list[str]:
        """Read places in the hand, and the starts of names, which may be several words long."""
        words, cards = re.findall(r"[^\s,\u3001]+", line)[: 4 * LARGEST_HAND], list[str]()
        places = {str(at): card for at, card in enumerate(hand, 1)}
        while words:
            if words[0] in places:
                cards.append(places.pop(words.pop(0)))
                continue
            for count in range(len(words), 0, -1):
                if fits := names_starting(" ".join(words[:count]), hand):
                    break
            else:
                raise _SlipError(self._phrase("unknown_card", typed=words[0][:LONGEST_NAME]))
            if len(fits) > 1:
                options = phrase_list(self._setup.theme, fits)
                raise _SlipError(
                    self._phrase("unclear_card", typed=" ".join(words[:count]), cards=options)
                )
            cards += fits
            del words[:count]
        return cards
