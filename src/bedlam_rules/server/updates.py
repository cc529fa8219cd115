"""What a page is sent: the door of a room, and an update whenever there is news inside.

All that shows a game is made from a view, so it can hold no other's secret. The words and the
options are worked out here, so that the page needs no rule and no language.
"""

from collections.abc import Sequence
from functools import lru_cache

from bedlam_rules import Level, Phase, Piece, Theme, move_piece, score_hand, sets_in
from bedlam_rules.core import finish
from bedlam_rules.display import explain
from bedlam_rules.hosting import (
    BonusChosen,
    BonusUsed,
    Called,
    ChooseBonus,
    Crowned,
    Event,
    Revealed,
    View,
    Won,
    describe,
    legal_actions,
    to_data,
    view,
)
from bedlam_rules.hosting.narration import phrase_list, score_label
from bedlam_rules.hosting.views import new_view
from bedlam_rules.server import seating
from bedlam_rules.server.hooks import Player
from bedlam_rules.server.limits import MOST_OPEN_ROOMS, SECONDS_TO_READ_RESULT, why
from bedlam_rules.server.requests import queue_of, still_reading
from bedlam_rules.server.room import Page, Room
from bedlam_rules.server.saved import Newcomer, Person, SavedRoom, digest_of_id
from bedlam_rules.server.seating import Presence
from bedlam_rules.theme.cards import NO_CARDS

HANDS_KEPT = PHRASES_KEPT = 4096

_phrase = lru_cache(PHRASES_KEPT)(Theme.phrase)  # for those that nearly every update repeats
_score_label = lru_cache(HANDS_KEPT)(score_label)


def table(seen: View, names: Sequence[str], late_choosers: Sequence[int]) -> dict[str, object]:
    """The fields of an update that show the game."""
    theme = seen.theme
    message: dict[str, object] = {
        "view": to_data(seen, with_theme=False),
        "seconds": theme.timer.seconds,
        "turn": _phrase(theme, "turn", turn=seen.turn),
        "headline": _headline(seen, names),
        "matching": [] if seen.seat is None else [seen.own_piece.picture, *theme.deck.wilds],
        "notes": [
            _score_label(theme, score, seen.hands[seat]) for seat, score in enumerate(seen.scores)
        ],
        "options": _options(seen, names),
    }
    if seen.phase is Phase.SWAPPING:
        if seen.seat is None:
            return message
        return message | {
            "outlook": _outlook(theme, seen.level, seen.own_hand, seen.own_piece),
            "reminder": _reminder(seen),
        }
    public = new_view(seen._facts, None, seen.hands, seen.calls, NO_CARDS, None)
    reasons = [list(lines) for lines in _every_seats_reasons(public, tuple(names))]
    for seat in late_choosers:
        reasons[seat].append(theme.phrase("bonus_timed_out", who=names[seat]))
    return message | {
        "reasons": reasons,
        "sets": [
            sets_in(theme, hand or (), score.picture, level=seen.level)
            for hand, score in zip(seen.hands, seen.scores, strict=True)
        ],
        "waiting": waiting_for(theme, [names[seat] for seat in seen.pending_bonuses]),
    }


def waiting_for(theme: Theme, names: Sequence[str]) -> str | None:
    """Say whom the game is waiting for, if anyone."""
    return _phrase(theme, "waiting_for", who=phrase_list(theme, names)) if names else None


@lru_cache(MOST_OPEN_ROOMS)
def _every_seats_reasons(public: View, names: tuple[str, ...]) -> list[list[str]]:
    """Every page of a room is told the same."""
    return [_reasons(public, seat, names) for seat in range(public.players)]


def _reasons(seen: View, seat: int, names: Sequence[str]) -> list[str]:
    """Why a piece moved, and what came of it that a newcomer would not expect."""
    theme, piece = seen.theme, seen.pieces[seat]
    reasons = list(explain(seen, seat, names=names))
    for chooser, pushed in seen.bonuses_used:
        if chooser == seat and pushed is not None:
            reasons.append(describe(BonusUsed(chooser, pushed), theme, names=names))
    if piece.crowned and not seen.pieces_before[seat].crowned:
        reasons.append(describe(Crowned(seat), theme, names=names))
    if seat in seen.winners and piece.progress < finish(theme):
        reasons.append(theme.phrase("rule_turn_limit", turn=seen.turn))
    return reasons


def _reminder(seen: View) -> str | None:
    """A rule of the finish, in a turn in which it may matter. It is the same all through a turn."""
    theme, home = seen.theme, finish(seen.theme)
    if any(piece.progress >= home for piece in seen.pieces):
        return theme.phrase("rule_ties_play_on")
    is_near_home = home - seen.own_piece.progress <= theme.deck.hand
    if is_near_home and theme.rules.overshoot != "wins":
        return theme.phrase(f"rule_{theme.rules.overshoot}")
    return None


def _headline(seen: View, names: Sequence[str]) -> str:
    theme = seen.theme
    if seen.winners:
        return describe(Won(seen.winners), theme, names=names)
    if seen.seat is None:
        return theme.phrase("turn", turn=seen.turn)
    if seen.seat in seen.pending_bonuses:
        return theme.phrase("choose_bonus")
    return _phrase(theme, "collect", picture=seen.own_piece.picture)


@lru_cache(HANDS_KEPT)
def _outlook(theme: Theme, level: Level, hand: tuple[str, ...], piece: Piece) -> dict[str, object]:
    """What a hand would be worth if time were up now. Most updates leave the hand as it was."""
    score = score_hand(theme, hand, piece.picture, level=level)
    moved = move_piece(theme, piece, score.move)
    return {
        "outcome": score.outcome,
        "note": score_label(theme, score, hand),
        "lands": _place_of(moved),
        "sets": sets_in(theme, hand, piece.picture, level=level),
    }


def _options(seen: View, names: Sequence[str]) -> list[dict[str, object]]:
    if seen.seat not in seen.pending_bonuses:
        return []
    return [
        _option(seen, action, names)
        for action in legal_actions(seen)
        if isinstance(action, ChooseBonus)
    ]


def _option(seen: View, choice: ChooseBonus, names: Sequence[str]) -> dict[str, object]:
    """One use of a bonus: whose piece it moves, and where to, if no other bonus moves it too."""
    theme, steps = seen.theme, seen.theme.rules.bonus
    if choice.push is None:
        seat, moved = seen.seat, move_piece(theme, seen.own_piece, steps)
        label = theme.phrase("option_forward", count=steps)
    else:
        seat, moved = choice.push, move_piece(theme, seen.pieces[choice.push], -steps)
        label = theme.phrase("option_push", who=names[choice.push], count=steps)
    assert seat is not None
    return {
        "action": to_data(choice),
        "seat": seat,
        "label": label,
        "lands": _place_of(moved),
        "note": theme.phrase("option_no_move") if moved == seen.pieces[seat] else None,
    }


def _place_of(piece: Piece) -> dict[str, int]:
    return {"progress": piece.progress, "square": piece.square}


LINES_KEPT = 4096
_describe = lru_cache(LINES_KEPT)(describe)  # every page of a room is told the same news
_event_data = lru_cache(LINES_KEPT)(to_data)


def door(room: Room, now: float, player: Player | None = None) -> dict[str, object]:
    """What someone who has the link sees before they go in."""
    saved, presence = room.saved, room.presence(now)
    claimable = [] if player else seating.claimable(saved, presence, room.options.grace)
    return {
        "is_yours": player is not None and saved.knows(digest_of_id(player.id)),
        "people": [person.name for person in saved.people if person.digest],
        "claims": _buttons(saved.theme, "button_claim", claimable),
        "full": why(saved.theme, "full") if seating.is_full(saved, presence) else None,
    }


def _buttons(theme: Theme, phrase: str, people: Sequence[Person]) -> list[dict[str, str]]:
    names = [person.name for person in people]
    return [{"name": name, "label": theme.phrase(phrase, who=name)} for name in names]


def _about_seats(page: Page, presence: Presence) -> dict[str, object]:
    """What a newcomer is waiting for, and the claims that a seated person is asked to judge."""
    saved = page.room.saved
    if not saved.newcomers:
        return {"notices": list(page.notices), "awaiting_seat": None, "questions": []}
    newcomer = saved.newcomer(page.digest)
    return {
        "notices": list(page.notices),
        "awaiting_seat": newcomer and _why_waiting(saved, presence, newcomer),
        "questions": [
            {"claim": claim.claim_id, "text": saved.theme.phrase("ask_claim", who=claim.name)}
            for claim in seating.claims_to_judge(saved, presence, page.digest)
        ],
    }


def _why_waiting(saved: SavedRoom, presence: Presence, newcomer: Newcomer) -> str:
    theme, seat = saved.theme, saved.seat_of(newcomer.claims)
    if seat is None or seating.may_be_granted(saved, presence, newcomer, seat):
        return theme.phrase("wait_for_turn")
    if judges := [person.name for person in seating.judges_of(saved, presence, seat).values()]:
        return theme.phrase("wait_for_yes", who=phrase_list(theme, judges))
    return theme.phrase("wait_for_absence", who=newcomer.name)


def update(page: Page, now: float) -> dict[str, object]:
    """Give a page the room as it now stands, and take its news as told."""
    room, saved = page.room, page.room.saved
    seat, presence = saved.seat_of(page.digest), room.presence(now)
    person = None if seat is None else saved.people[seat]
    names, people, away = saved.names, len(saved.people), sorted(presence.away)
    shows_result = _shows_result(room, seat)
    if saved.result and shows_result:
        names, people = list(saved.result.names), saved.result.people
        seat = person.result_seat if person else None
        here = [person.name for person in room.present()]  # some may be in the lobby by now
        away = [at for at in range(people) if names[at] not in here]
    shows_game = saved.is_playing or shows_result
    events = list(page.events) if shows_game else []
    message: dict[str, object] = {
        "seat": seat,
        "names": names,
        "people": people,
        "away": away,
        "game": saved.game,
        "number": person.number if person else 0,
        "events": [_event_data(event) for event in events],
        "news": [*_news(saved, events, names), *page.notices],
        "refused": page.refused
        and {"code": page.refused.cause} | page.refused.in_words(saved.theme),
        "stood_in": page.stood_in,
        "clock": clock(now),
        "record": _last_recorded_game(saved),
        **_about_seats(page, presence),
    }
    page.events.clear()
    page.notices.clear()
    page.refused, page.stood_in, page.has_news = None, False, False
    if shows_game:
        return message | _game(page, seat, names, now)
    removable = seating.removable(saved, presence, page.digest)
    return message | {
        "lobby": _lobby(room, now),
        "removable": _buttons(saved.theme, "button_remove", removable),
    }


def clock(now: float) -> int:
    """The host's time in milliseconds, by which a page dates its taps."""
    return round(1000 * now)


def _shows_result(room: Room, seat: int | None) -> bool:
    """A person looks at the result until they go to the lobby; a watcher, until everyone has."""
    if room.saved.result is None:
        return False
    if seat is not None:
        return room.saved.people[seat].result_seat is not None
    return any(here.result_seat is not None for here in room.present())


def _last_recorded_game(saved: SavedRoom) -> int | None:
    return saved.game if saved.result and saved.is_recorded else None


def _news(saved: SavedRoom, events: Sequence[Event], names: Sequence[str]) -> list[str]:
    lines = []
    for event in events:
        if isinstance(event, Called | Revealed):
            continue
        if isinstance(event, BonusChosen) and saved.notes[event.seat].chose_late:
            lines.append(saved.theme.phrase("bonus_timed_out", who=names[event.seat]))
        else:
            lines.append(_describe(event, saved.theme, names=tuple(names)))
    return lines


def _table_for(
    page: Page, seen: View, names: Sequence[str], late_choosers: Sequence[int]
) -> dict[str, object]:
    """Give ``table``. A trade changes only the calls and two hands, so the last one is amended."""
    last, message = page.last_table or (None, {})
    if last and last._facts is seen._facts and last.seat == seen.seat:
        call = seen.own_call and {"cards": seen.own_call.cards}
        message["view"] = message["view"] | {
            "hands": seen.hands,
            "calls": seen.calls,
            "own_call": call,
        }
        if seen.hands != last.hands:
            message["outlook"] = _outlook(seen.theme, seen.level, seen.own_hand, seen.own_piece)
    else:
        message = table(seen, names, late_choosers)
    page.last_table = seen, message
    return message


def _game(page: Page, seat: int | None, names: Sequence[str], now: float) -> dict[str, object]:
    room, saved = page.room, page.room.saved
    assert saved.state is not None
    late_choosers = [at for at, notes in enumerate(saved.notes) if notes.chose_late]
    seen = view(saved.state, seat)
    message = _table_for(page, seen, names, late_choosers)
    seconds_left, timer = room.seconds_left(now), saved.theme.timer.seconds
    starts_in = max(seconds_left - timer, 0) if seen.phase is Phase.SWAPPING else 0
    message = message | {
        "starts_in": starts_in,
        "seconds_left": timer if starts_in else seconds_left,
        "running": room.is_running and not (room.cannot_save or room.is_stalled),
        "queue": queue_of(saved, seen.calls),
        "ready": sorted(room.ready - saved.bots),
    }
    if room.is_stalled:
        message["reminder"] = saved.theme.phrase("game_stalled")
    if seat is not None:
        own = saved.notes[seat]
        message["swapped"] = {"times": own.swaps, "gave": own.gave, "received": own.received}
    if seat in room.ready:
        message["is_done" if seen.phase is Phase.SWAPPING else "is_ready"] = True
        message["waiting"] = waiting_for(saved.theme, [names[at] for at in room.awaited()])
    if saved.result:
        in_lobby = [person.name for person in room.present() if person.result_seat is None]
        message["ready"] = [at for at, name in enumerate(names) if name in in_lobby]
    if saved.result and saved.is_recorded:
        message["swaps"] = [saved.theme.phrase("swaps", count=notes.swaps) for notes in saved.notes]
    return message


def _lobby(room: Room, now: float) -> dict[str, object]:
    saved, theme = room.saved, room.saved.theme
    lobby: dict[str, object] = {
        "players": saved.players,
        "fewest": seating.fewest_players(saved, room.presence(now)),
        "level": saved.level,
        "bot": saved.bot,
    }
    if saved.result and saved.state:
        lobby["result"] = describe(Won(saved.state.winners), theme, names=saved.result.names)
        lobby["waiting"] = waiting_for(theme, [reader.name for reader in still_reading(room, now)])
        lobby["seconds_left"] = max(saved.result.ended_at + SECONDS_TO_READ_RESULT - now, 0)
    return lobby
