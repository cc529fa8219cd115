"""What a bot is, and the built-in ones: one policy, and the styles in which it is played.

``playing/batch/policy.py`` follows the same policy on arrays.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from math import inf
from random import Random
from typing import ClassVar, Literal, Protocol, Self, TypeAlias, cast

import attrs

from bedlam_rules.analysis import Guide, guide_for
from bedlam_rules.base import bad_setup, quote, suggest
from bedlam_rules.core import Level, Phase, Piece, State
from bedlam_rules.hosting import Accept, Action, Call, ChooseBonus, Event, View, Withdraw
from bedlam_rules.theme import Theme
from bedlam_rules.theme.cards import Hand

ALWAYS = 100  # percent


@attrs.frozen(kw_only=True)
class Style:
    """How a bot plays. Odds are in percent, and are drawn afresh at every chance."""

    pace: int = ALWAYS
    """The odds that it uses a chance at all."""
    slips: int = 0
    """The odds that it forgets what it is collecting, and parts with any cards."""
    largest_call: int = 3
    bold: bool = False
    """Whether it makes and accepts the largest trade that it can, rather than any."""
    minds_sets: bool = False
    withholds: int = 0
    """From how many of the leading opponents it keeps back the picture that they are collecting.

    It relents for whoever is last, if they have moved less than a square a turn: players who never
    gave up a wanted card would lock the game.
    """
    clock: int = 0
    """In so many of its last chances, it trades only to be rid of something."""
    bonus: Literal["forward", "leader", "any"] = "forward"


@attrs.define
class Plan:
    """What one seat wants, for as long as the pieces stand still."""

    game: tuple[Theme, Level, int]
    pieces: tuple[Piece, ...]
    seat: int
    guide: Guide
    target: int  # how many matches to hold
    matching: frozenset[str]  # its square's picture, and the wild cards that it wants
    shed: frozenset[str]  # the extras that it wants to be rid of
    set_aside: frozenset[str]  # all that are not spares: matching, shed, or worth keeping
    withheld: frozenset[str]  # the pictures that it keeps from its opponents

    def __deepcopy__(self, _memo: object) -> Self:
        return self  # as a state does, so that ``pieces`` is still the state's own


def make_plan(view: View, seat: int, withheld: frozenset[str], last: Plan | None) -> Plan:
    """Plan for the seat's square. The ``last`` plan only saves looking up the guide again."""
    game, piece = (view.theme, view.level, view.players), view.own_piece
    guide = last.guide if last and last.game == game else guide_for(*game)
    target = guide.targets[min(piece.progress, guide.finish)]
    roles = guide.aiming if target < guide.hand else guide.racing
    matching = roles.matching | {piece.picture}
    set_aside = matching | roles.kept | roles.shed
    return Plan(game, view.pieces, seat, guide, target, matching, roles.shed, set_aside, withheld)


def choose_withheld(view: View, seat: int, style: Style, rng: Random) -> frozenset[str]:
    """Give the pictures that the leading opponents need, unless a straggler needs them too."""
    if not style.withholds:
        return frozenset()
    others = [piece for at, piece in enumerate(view.pieces) if at != seat]
    others.sort(key=lambda piece: piece.progress + rng.random(), reverse=True)
    withheld = {piece.picture for piece in others[: style.withholds]}
    last_place = min(piece.progress for piece in view.pieces)
    turns_played = view.turn - 1
    if last_place < turns_played:  # less than a square a turn
        withheld -= {piece.picture for piece in others if piece.progress == last_place}
    return frozenset(withheld)


def sort_hand(hand: Hand, plan: Plan, style: Style, rng: Random) -> tuple[list[str], list[str]]:
    """Give the unwanted cards and the spares."""
    guide, set_aside = plan.guide, plan.set_aside
    unwanted = []
    spares = [card for card in hand if card not in set_aside]
    matches = len(hand) - len(spares)
    # That is the answer in the usual case: only the square's picture is set aside, and every copy
    # of it is wanted. Otherwise there may be extras to shed, or too many matches.
    if len(set_aside) > 1 or matches > plan.target:
        matching = [card for card in hand if card in plan.matching]
        matches = min(len(matching), plan.target)
        surplus = matching[: len(matching) - matches]
        unwanted = surplus + [card for card in hand if card in plan.shed]

    is_aiming = plan.target < guide.hand  # for an exact number of matches
    if style.minds_sets and guide.has_sets:
        if matches >= guide.bonus_needs and not is_aiming:
            unwanted += _chase_a_set(spares, guide, rng)
        else:
            unwanted += _break_sets(spares, guide)
    if is_aiming and matches == plan.target and not unwanted:
        return [], []  # the hand is just right, and a trade could only spoil it
    if plan.withheld:
        spares = [card for card in spares if card not in plan.withheld]
    return unwanted, spares


def _chase_a_set(spares: list[str], guide: Guide, rng: Random) -> list[str]:
    """Take the commonest picture out of the spares, and return the copies that a set can spare."""
    pictures = [card for card in dict.fromkeys(spares) if card in guide.pictures]
    if not pictures:
        return []
    commonest = max(pictures, key=lambda card: spares.count(card) + rng.random())
    first, count = spares.index(commonest), spares.count(commonest)
    del spares[first : first + count]  # like cards lie together
    return [commonest] * max(count - guide.set_size, 0)


def _break_sets(spares: list[str], guide: Guide) -> list[str]:
    """Take cards out of the spares until those have no set, and return the cards taken."""
    safe = guide.set_size - 1
    too_many = []
    for card in spares[safe:]:  # like cards lie together, so the first few are never too many
        if spares.count(card) > safe and card in guide.pictures:
            spares.remove(card)
            too_many.append(card)
    return too_many


# The same few actions are made again and again.
_call, _accept = lru_cache(4096)(Call), lru_cache(4096)(Accept)


def trade(
    calls: Sequence[int | None],
    plan: Plan,
    style: Style,
    unwanted: list[str],
    spares: list[str],
    rng: Random,
) -> Action | None:
    """Accept a call if one fits, or else make one, giving unwanted cards and then spares."""
    seat, guide = plan.seat, plan.guide
    most = len(unwanted) + len(spares)
    if guide.alike:
        most = max(_room_by_picture(unwanted + spares, guide).values(), default=most)
    if most > guide.largest_gift:
        most = guide.largest_gift
    if not most:
        return Withdraw() if calls[seat] else None

    fitting = [(at, size) for at, size in enumerate(calls) if size and size <= most and at != seat]
    if fitting:
        if style.bold:
            largest = max(size for _, size in fitting)
            fitting = [(at, size) for at, size in fitting if size == largest]
        caller, count = fitting[int(rng.random() * len(fitting))]
        return _accept(caller, _pick_cards(unwanted, spares, count, guide, rng))

    largest = min(most, style.largest_call)
    count = largest if style.bold else 1 + int(rng.random() * largest)
    return _call(_pick_cards(unwanted, spares, count, guide, rng))


def _pick_cards(
    unwanted: list[str], spares: list[str], count: int, guide: Guide, rng: Random
) -> tuple[str, ...]:
    """Take cards at random from the unwanted ones, and from the spares once those run out."""
    if guide.alike:
        unwanted, spares = _of_one_picture(unwanted, spares, count, guide, rng)
    cards = []
    for _ in range(count):
        pile = unwanted or spares
        cards.append(pile.pop(int(rng.random() * len(pile))))
    return tuple(cards)


def _room_by_picture(cards: list[str], guide: Guide) -> dict[str, int]:
    """Under ``alike``, how many of these cards could be given along with each picture."""
    extras = sum(card not in guide.pictures for card in cards)
    return {card: cards.count(card) + extras for card in cards if card in guide.pictures}


def _of_one_picture(
    unwanted: list[str], spares: list[str], count: int, guide: Guide, rng: Random
) -> tuple[list[str], list[str]]:
    """Choose a picture that can make up the count, an unwanted one if possible. Drop the others."""
    room = _room_by_picture(unwanted + spares, guide)
    choices = [card for card in unwanted if room.get(card, 0) >= count]
    if not choices:
        choices = [card for card in spares if room.get(card, 0) >= count]
    chosen = rng.choice(choices or [None])  # None, if it has only extras to give
    barred = guide.pictures - {chosen}
    return (
        [card for card in unwanted if card not in barred],
        [card for card in spares if card not in barred],
    )


_SWAPPING = Phase.SWAPPING  # looking up an enum member is slow


@attrs.define
class _Memory:
    """All that a bot carries from one chance to the next."""

    plan: Plan | None = None
    chances_left: float = inf  # only a bot that watches the clock is told


class StyledBot:
    """A bot that plays by a ``Style``. It uses only its view and the theme's ``Guide``."""

    _style: ClassVar[Style] = Style()

    @cached_property
    def _policy_memory(self) -> _Memory:
        # Made on first use, because a user's subclass may be frozen or never call __init__.
        return _Memory()

    def act(self, view: View, events: Sequence[Event], rng: Random) -> Action | None:
        """Take a chance to act."""
        seat, style, memory = view.seat, self._style, self._policy_memory
        if seat is None:
            return None
        plan = memory.plan
        if plan is None or plan.pieces is not view.pieces or plan.seat != seat:
            withheld = choose_withheld(view, seat, style, rng)
            plan = memory.plan = make_plan(view, seat, withheld, plan)
        if view.phase is not _SWAPPING:
            has_bonus = seat in view.pending_bonuses
            return ChooseBonus(_choose_push(plan, style, rng)) if has_bonus else None

        if style.pace < ALWAYS and ALWAYS * rng.random() >= style.pace:
            return None  # it is too slow for this chance
        hand = view.hands[seat] or ()
        if style.slips and ALWAYS * rng.random() < style.slips:
            return trade(view.calls, plan, style, [], list(hand), rng)  # any card will do
        unwanted, spares = sort_hand(hand, plan, style, rng)
        if memory.chances_left <= style.clock and not unwanted:
            spares = []  # there would be no time to undo a bad trade
        return trade(view.calls, plan, style, unwanted, spares, rng)


class ClockWatchingBot(StyledBot):
    """A bot whose style has a ``clock``, and which therefore asks to be told the time."""

    def on_chance(self, left: int) -> None:
        """Hear how many chances are left in this turn, counting the one that comes next."""
        self._policy_memory.chances_left = left


def withheld_by(bot: object, state: State) -> tuple[str, ...] | None:
    """Give the pictures that a bot keeps back, or ``None`` if it has no plan for this position.

    That is the one part of a plan that a save must hold, since it may have been a random choice.
    """
    plan = bot._policy_memory.plan if isinstance(bot, StyledBot) else None  # noqa: SLF001
    if plan is None or plan.pieces is not state.pieces:
        return None
    return tuple(sorted(plan.withheld))


def resume_plan(bot: object, view: View, withheld: Iterable[str]) -> None:
    """Give a new bot the plan that it would have made, had it chosen to withhold these."""
    if isinstance(bot, StyledBot) and view.seat is not None:
        bot._policy_memory.plan = make_plan(view, view.seat, frozenset(withheld), None)  # noqa: SLF001


def _choose_push(plan: Plan, style: Style, rng: Random) -> int | None:
    """Choose whom to push with a bonus, or ``None`` to move forward."""
    guide, seat = plan.guide, plan.seat
    progress = [piece.progress for piece in plan.pieces]
    places = [min(reached, guide.finish) for reached in progress]  # the guide stops at the finish
    targets = [at for at, place in enumerate(places) if at != seat and guide.pushable[place]]
    if style.bonus == "any":
        return rng.choice([None, *targets])
    if not targets or guide.bonus_wins[places[seat]]:
        return None
    leader = max(targets, key=lambda at: (progress[at], rng.random()))
    is_threat = progress[leader] > progress[seat] and guide.push_harms[places[leader]]
    if guide.bonus_harms[places[seat]] or (style.bonus == "leader" and is_threat):
        return leader
    return None


class Bot(Protocol):
    """A player. A new one is made for each seat in each game, so it may remember things.

    If it also has ``on_chance(left)``, that is called before each ``act`` with the number of
    chances that it has left in the turn, counting that one.

    To keep its memory in a saved ``Session``, give it ``to_data()``, which returns data that is
    ready for JSON, and give its class ``from_data(data)``, which makes the bot again.
    """

    def act(self, view: View, events: Sequence[Event], rng: Random) -> Action | None:
        """Take a chance to act, given the events since the last one. ``None`` lets it pass.

        A seat that wins a bonus gets one more chance, in which ``None`` moves it forward.
        """


BotMaker: TypeAlias = Callable[[], Bot]
"""A bot's class, or a function that makes a bot."""
Bots: TypeAlias = BotMaker | Iterable[str | BotMaker] | Mapping[str, str | BotMaker]


class IdleBot:
    """Never swaps."""

    _style = Style(pace=0)

    def act(self, view: View, events: Sequence[Event], rng: Random) -> Action | None:
        """Let the chance pass."""
        return None


class RandomBot(StyledBot):
    """Trades any of its cards, and uses a bonus any way it may."""

    _style = Style(slips=100, bonus="any")


class NoviceBot(StyledBot):
    """Plays like a child: slowly, a card or two at a time, and now and then giving a match away."""

    _style = Style(pace=50, slips=15, largest_call=2)


class CollectorBot(StyledBot):
    """Keeps its matches and trades the rest, blind to sets. Its bonuses move it forward."""

    _style = Style()


class TacticianBot(StyledBot):
    """Collects, and at the advanced level minds its sets.

    With enough matches for a bonus it chases a set. With too few it dumps any set before the
    twist can catch it. Its bonuses push the leader.
    """

    _style = Style(minds_sets=True, bonus="leader")


class ExpertBot(ClockWatchingBot):
    """Trades all that it can spare at once, and watches the clock.

    It keeps back what the two leading opponents need.
    """

    _style = Style(largest_call=16, bold=True, minds_sets=True, withholds=2, clock=1)


BOTS: dict[str, BotMaker] = {
    "idle": IdleBot,
    "random": RandomBot,
    "novice": NoviceBot,
    "collector": CollectorBot,
    "tactician": TacticianBot,
    "expert": ExpertBot,
}
BOT_NAMES: tuple[str, ...] = tuple(BOTS)
"""The names of the built-in bots, from the weakest to the strongest."""


def bot_maker(bot: str | BotMaker) -> BotMaker:
    """Give the maker that a caller's name, class or function stands for."""
    maker = BOTS.get(bot) if isinstance(bot, str) else bot
    if not callable(maker):
        if hasattr(bot, "act"):
            name = type(bot).__name__
            raise bad_setup("bots", f"a bot is given by its class: pass {name}, not {name}()")
        raise bad_setup("bots", f"{quote(bot)} is not a bot's name or class; {suggest(bot, BOTS)}")
    return maker


def style_of(maker: BotMaker) -> Style | None:
    """Give a built-in bot's style. A subclass may play otherwise, so it has none."""
    return cast(Style, vars(maker)["_style"]) if maker in BOTS.values() else None


def plays_in_batches(maker: BotMaker) -> bool:
    """Tell whether a bot is a built-in one, or a policy from ``as_bot``."""
    return maker in BOTS.values() or hasattr(maker, "act_in_batches")


def can_all_be_batched(bots: Iterable[tuple[str, BotMaker]]) -> bool:
    """Tell whether each of a setup's named bots plays in batches."""
    return all(plays_in_batches(maker) for _, maker in bots)


def are_all_built_in(bots: Iterable[tuple[str, BotMaker]]) -> bool:
    """Tell whether each of a setup's named bots is one of ours."""
    return all(style_of(maker) for _, maker in bots)


def built_in_name(bot: Bot) -> str | None:
    """Give a bot's name, if it is a built-in one. A subclass is its author's own."""
    return next((name for name, kind in BOTS.items() if type(bot) is kind), None)
