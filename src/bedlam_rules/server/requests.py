"""What a connected page may ask for. Nothing in a message is trusted until it is checked here."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, TypeVar

from bedlam_rules import RuleError
from bedlam_rules.hosting import Action, Call, SaveError, from_data
from bedlam_rules.server import arrivals, lobby, moves
from bedlam_rules.server.options import SECONDS_UNTIL_STALE
from bedlam_rules.server.pages import Page
from bedlam_rules.server.refusals import RefusedError

Message = Mapping[str, Any]
T = TypeVar("T")


def parse(text: str | None) -> Message:
    """Read a message, which is a JSON object."""
    with suppress(ValueError, RecursionError):
        if isinstance(message := json.loads(text or ""), dict):
            return message
    raise RefusedError("malformed")


def field(message: Message, name: str, kind: type[T]) -> T:
    """Give a field of a message, if it has the right type."""
    value = message.get(name)
    if type(value) is not kind:
        raise RefusedError("malformed")
    return value


def obey(page: Page, message: Message, now: float) -> None:
    """Do what a message asks, or leave word for the page of why not."""
    page.room.tick(now)
    if page.closed:
        return
    try:
        _dispatch(page, message, now)
    except RefusedError as refusal:
        refuse(page, refusal.cause)
    except (SaveError, RuleError):
        refuse(page, "malformed")


def refuse(page: Page, cause: str) -> None:
    """Have the page's next update say that a request was refused."""
    page.refused = cause
    page.wake()


def _dispatch(page: Page, message: Message, now: float) -> None:
    if "start" in message:
        lobby.start(page, now)
    elif "leave" in message:
        arrivals.leave(page, now)
    elif "again" in message:
        lobby.leave_result(page, now)
    elif "settings" in message:
        saved = page.room.saved
        settings = {"players": saved.players, "level": saved.level, "bot": saved.bot}
        settings |= field(message, "settings", dict)
        players = field(settings, "players", int)
        level, bot = field(settings, "level", str), field(settings, "bot", str)
        lobby.configure(page, players, level, bot, now)
    elif "next" in message:
        moves.check_in_time(page, field(message, "game", int), field(message, "turn", int), None)
        moves.be_ready_for_next_turn(page, now)
    elif "done" in message:
        moves.check_in_time(page, field(message, "game", int), field(message, "turn", int), None)
        moves.be_done_swapping(page, field(message, "done", bool), now)
    else:
        _play(page, message, now)


def _play(page: Page, message: Message, now: float) -> None:
    game, turn, number = (field(message, name, int) for name in ("game", "turn", "number"))
    action: Action
    if "trade" in message:
        cards = from_data({"type": "call", "cards": message["trade"]}, Call).cards
        caller = None if message.get("caller") is None else field(message, "caller", int)
        action = moves.trade_for(page, cards, caller)
    else:
        action = from_data(message.get("action"), Action)
    moves.check_in_time(page, game, turn, number)
    if "sent_at" in message and field(message, "sent_at", int) < 1000 * (now - SECONDS_UNTIL_STALE):
        raise RefusedError("stale")
    moves.act(page, number, action, now)
