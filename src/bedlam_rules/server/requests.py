"""What a connected page may ask for. Nothing in a message is trusted until it is checked here."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, TypeVar

from bedlam_rules import RuleError
from bedlam_rules.hosting import Action, Call, SaveError, from_data
from bedlam_rules.server.options import SECONDS_UNTIL_STALE
from bedlam_rules.server.refusals import RefusedError
from bedlam_rules.server.room import Page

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
    room = page.room
    if "start" in message:
        room.start(page, now)
    elif "leave" in message:
        room.leave(page, now)
    elif "again" in message:
        room.go_to_lobby(page, now)
    elif "settings" in message:
        saved = room.saved
        settings = {"players": saved.players, "level": saved.level, "bot": saved.bot}
        settings |= field(message, "settings", dict)
        players = field(settings, "players", int)
        level, bot = field(settings, "level", str), field(settings, "bot", str)
        room.configure(page, players, level, bot, now)
    elif "next" in message:
        room.check_in_time(page, field(message, "game", int), field(message, "turn", int), None)
        room.be_ready_for_next_turn(page, now)
    else:
        _play(page, message, now)


def _play(page: Page, message: Message, now: float) -> None:
    room = page.room
    game, turn, number = (field(message, name, int) for name in ("game", "turn", "number"))
    action: Action
    if "trade" in message:
        cards = from_data({"type": "call", "cards": message["trade"]}, Call).cards
        caller = None if message.get("caller") is None else field(message, "caller", int)
        action = room.trade_for(page, cards, caller)
    else:
        action = from_data(message.get("action"), Action)
    room.check_in_time(page, game, turn, number)
    if "sent_at" in message and field(message, "sent_at", int) < 1000 * (now - SECONDS_UNTIL_STALE):
        raise RefusedError("stale")
    room.act(page, number, action, now)
