"""Bots that are named as ``module:name``. Only the command line can name code."""

import os
import sys
from argparse import ArgumentTypeError
from functools import cache
from importlib import import_module
from typing import Any

from bedlam_rules.base import quote, suggest
from bedlam_rules.playing import BOT_NAMES, Bot


class OwnBot:
    """A user's maker of bots. It pickles as its name, so any worker process can have it."""

    def __init__(self, typed: str) -> None:
        module, _, name = typed.partition(":")
        self._typed, self._make = typed, getattr(import_module(module), name)
        self.__name__ = typed if name in BOT_NAMES else name

    def __call__(self) -> Bot:
        bot: Bot = self._make()
        return bot

    def __getattr__(self, name: str) -> Any:
        return getattr(self._make, name)  # such as from_data

    def __reduce__(self) -> tuple[Any, ...]:
        return _own_bot, (self._typed,)

    def __repr__(self) -> str:
        return f"the bot {self._typed}"


@cache
def _own_bot(typed: str) -> OwnBot:
    return OwnBot(typed)


def import_bot(typed: str) -> OwnBot:
    """Find a bot in the working folder or an installed package, and check that it is one."""
    module_name, _, name = typed.partition(":")
    if module_name.endswith(".py") or not all(
        map(str.isidentifier, [*module_name.split("."), name])
    ):
        form = "module:name, such as my_bots:Hoarder for the class Hoarder in my_bots.py"
        raise ArgumentTypeError(f"{quote(typed)} must be {form}")
    if (here := os.getcwd()) not in sys.path:
        sys.path.insert(0, here)
    try:
        module = import_module(module_name)
        found = getattr(module, name, None)
    except (Exception, SystemExit) as error:
        raise ArgumentTypeError(f"cannot import {typed}: {type(error).__name__}: {error}") from None
    if found is None:
        names = [it for it, value in vars(module).items() if callable(value)]
        raise ArgumentTypeError(f"{module_name} has no {quote(name)}; {suggest(name, names)}")
    if fault := _why_no_bot(found):
        raise ArgumentTypeError(f"{typed} is no bot: {fault}")
    return _own_bot(typed)


def _why_no_bot(found: Any) -> str | None:
    if not callable(found):
        return "name a class with a method act, or what as_bot gives"
    try:
        bot = found()
    except (Exception, SystemExit) as error:
        hint = "" if isinstance(found, type) else "; if it is a policy, name as_bot(policy)"
        return f"calling it with no arguments raised {type(error).__name__}: {error}{hint}"
    return None if callable(getattr(bot, "act", None)) else "what it makes has no method act"
