"""What a page is sent. All of it is made from a view, so it can hold no other seat's secret.

The words and the options are worked out here, so that the page needs no rule and no language.
"""

from collections.abc import Collection, Sequence

from rooms import Mailbox, Room

from bedlam_rules import ErrorCode, Theme
from bedlam_rules.hosting import (
    Called,
    ChooseBonus,
    Revealed,
    View,
    Won,
    describe,
    legal_actions,
    to_data,
    view,
)

LABELS = (
    *("your_name", "players", "level", "invite", "pick_cards", "reconnecting", "no_room", "away"),
    *("button_new_room", "button_join", "button_start", "button_again", "button_withdraw"),
)
HAND_NOTES = {"plain": "matches", "bonus": "matches_bonus", "penalty": "matches_twist"}


def look(theme: Theme, art: Collection[str]) -> dict[str, object]:
    """What does not change in a game: the cards, the board and the labels."""
    say, counts = theme.phrase, range(theme.deck.hand + 1)
    symbols = [*theme.symbols, *(extra.symbol for extra in theme.deck.extras)]
    notes = {
        it.name: " ".join([say("wild")] * it.wild + [f"{it.move:+}"] * bool(it.move))
        for it in theme.deck.extras
    }
    levels = ["main", "advanced"][: 1 + theme.rules.advanced_level]
    return {
        "name": theme.name,
        "about": theme.description or say("rule_aim"),
        "language": theme.language,
        "cards": [
            {"name": card, "symbol": symbol, "note": notes.get(card), "art": card in art}
            for card, symbol in zip(theme.cards, symbols, strict=True)
        ],
        "wild": _wild_cards(theme),
        "lanes": theme.board.lanes,
        "jumps": dict(theme.board.jumps),
        "finish": 2 * (theme.board.length - 1),
        "players": list(range(theme.players.min, theme.players.max + 1)),
        "levels": {level: getattr(theme.words, level) for level in levels},
        "labels": {name: say(name) for name in LABELS},
        "call": [say("button_call", count=count) for count in counts],
        "accept": [say("button_accept", count=count) for count in counts],
        "offering": [say("offering", count=count) for count in counts],
    }


def update(room: Room, seat: int, page: Mailbox) -> dict[str, object]:
    """Give a page the room as it now stands, and empty its mailbox."""
    saved, theme, people = room.saved, room.saved.theme, room.saved.people
    names = [it.name for it in people]
    names += [theme.phrase("bot", seat=at) for at in range(len(people), saved.players)]
    events, refused = list(page.events), page.refused
    page.events.clear()
    page.refused = None
    message: dict[str, object] = {
        "seat": seat,
        "names": names,
        "people": len(people),
        "away": sorted(room.left_at),
        "game": saved.game,
        "number": people[seat].number,
        "events": [to_data(event) for event in events],
        "news": [
            describe(it, theme, names=names)
            for it in events
            if not isinstance(it, Called | Revealed)
        ],
        "refused": refused and {"code": refused, "why": _why(theme, refused)},
    }
    if saved.state:
        left = room.session.seconds_left if room.session else saved.seconds_left or 0
        message |= {"seconds_left": left, **_table(view(saved.state, seat), names)}
    return message


def _wild_cards(theme: Theme) -> list[str]:
    return [extra.name for extra in theme.deck.extras if extra.wild]


def _why(theme: Theme, code: str) -> str:
    is_a_rule = code in list(ErrorCode) and code != ErrorCode.BAD_SETUP
    return theme.phrase(f"refused_{code if is_a_rule else 'wrong_phase'}")


def _table(seen: View, names: Sequence[str]) -> dict[str, object]:
    theme, picture = seen.theme, seen.own_piece.picture
    say, steps = theme.phrase, theme.rules.bonus
    choosing = seen.seat in seen.pending_bonuses
    options = [it for it in legal_actions(seen) if isinstance(it, ChooseBonus)] if choosing else []
    headline = say("choose_bonus") if choosing else say("collect", picture=picture)
    return {
        "view": to_data(seen, with_theme=False),
        "seconds": theme.timer.seconds,
        "turn": say("turn", turn=seen.turn),
        "headline": describe(Won(seen.winners), theme, names=names) if seen.winners else headline,
        "matching": [picture, *_wild_cards(theme)],
        "notes": [
            say(HAND_NOTES[it.outcome], count=it.matches, picture=it.picture) for it in seen.scores
        ],
        "options": [
            {
                "action": to_data(it),
                "label": say("option_forward", count=steps)
                if it.push is None
                else say("option_push", who=names[it.push], count=steps),
            }
            for it in options
        ],
    }
