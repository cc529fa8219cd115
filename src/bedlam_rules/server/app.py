"""``create_app``: it checks its arguments, opens the database, and puts the site together."""

import gc
import inspect
import sqlite3
import weakref
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from random import SystemRandom
from typing import Any

import attrs
from starlette.applications import Starlette
from starlette.requests import HTTPConnection

from bedlam_rules import Theme, load_art, load_theme, read_art, read_theme
from bedlam_rules.art import ON_A_PHONE, sort_art
from bedlam_rules.base import bad_setup, quote, suggest
from bedlam_rules.playing import BOT_NAMES, BotMaker
from bedlam_rules.playing.bots import bot_maker
from bedlam_rules.playing.session import check_seconds
from bedlam_rules.server.addresses import check_public_url
from bedlam_rules.server.hooks import GameResult, Hook, Player
from bedlam_rules.server.limits import Options
from bedlam_rules.server.rooms import Rooms
from bedlam_rules.server.sockets import real_time
from bedlam_rules.server.store import Store
from bedlam_rules.server.web import Site
from bedlam_rules.theme.theme import check_theme_type
from bedlam_rules.theme_files.discovery import as_path, has_theme_suffix

_USUAL = Options()
_SITES = weakref.WeakValueDictionary[Path, Site]()  # those of this process, by their databases


def create_app(
    theme: Theme | str | PathLike[str],
    *,
    art: Mapping[str, bytes] | None = None,
    database: str | PathLike[str] | None = None,
    bots: Mapping[str, str | BotMaker] | None = None,
    identify: Hook[HTTPConnection, Player | None] | None = None,
    on_game_over: Hook[GameResult, object] | None = None,
    public_url: str | None = None,
    bot: str = _USUAL.bot,
    pause: float = _USUAL.pause,
    patience: float = _USUAL.patience,
    courtesy: float = _USUAL.courtesy,
    grace: float = _USUAL.grace,
    countdown: float = _USUAL.countdown,
) -> Starlette:
    """Give the browser game as an ASGI app, to mount in your own or to run by itself.

    A ``theme`` that is given by its name or its file brings its own ``art``. The ``database`` is an
    SQLite file of this app's own; without one, games last only as long as the process. The lobby
    offers your ``bots`` beside ours, and a new room starts with ``bot``.

    ``identify`` gives the ``Player`` behind a request, or ``None`` to refuse it. ``on_game_over``
    is given each ``GameResult`` at least once. Either may be async. ``public_url`` is the address
    that players use, if a proxy hides it. The rest are waits, in seconds.

    A bad argument raises ``RuleError``, before any file is made.
    """
    if isinstance(theme, str) and has_theme_suffix(theme):
        theme = Path(theme)
    if isinstance(theme, PathLike):
        art = read_art(theme) if art is None else art
        theme = read_theme(theme)
    elif isinstance(theme, str):
        art = load_art(theme) if art is None else art
        theme = load_theme(theme)
    images = sort_art(check_theme_type(theme), art, ON_A_PHONE)
    options = Options(
        bots=_check_bots(bots or {}),
        bot=bot,
        pause=pause,
        patience=patience,
        courtesy=courtesy,
        grace=grace,
        countdown=countdown,
    )
    _check_options(options)
    _check_hook("identify", identify)
    _check_hook("on_game_over", on_game_over)
    public_url = None if public_url is None else check_public_url(public_url)

    path = None if database is None else as_path(database)
    _check_is_not_shared(path, theme)
    store = _open_store(path, keeps_untold=on_game_over is not None)
    rooms = Rooms(theme, store, options, SystemRandom(), real_time())
    site = Site(rooms, images, real_time, public_url, identify, on_game_over)
    if path:
        _SITES[path.resolve()] = site
    weakref.finalize(site, store.close)  # a mounted app is not told when its parent stops
    return site.app


def _check_bots(bots: Mapping[str, str | BotMaker]) -> dict[str, BotMaker]:
    if not isinstance(bots, Mapping) or not all(isinstance(name, str) and name for name in bots):
        message = f'bots must map names to bots, as in {{"Mine": MyBot}}, not {quote(bots)}'
        raise bad_setup("bots", message)
    for name in bots.keys() & BOT_NAMES:
        raise bad_setup("bots", f"{quote(name)} is a built-in bot; give yours another name")
    for bot in bots.values():
        if isinstance(bot, type) and not hasattr(bot, "act"):
            raise bad_setup("bots", f"{bot.__name__} is no bot: it has no method act")
    return {name: bot_maker(bot) for name, bot in bots.items()}


def _check_hook(name: str, hook: Any) -> None:
    try:
        if hook is not None:
            inspect.signature(hook).bind(None)
    except TypeError:
        message = f"{name} must be a function of one argument, not {quote(hook)}"
        raise bad_setup(name, message) from None
    except ValueError:
        pass  # a built-in function may not say what it takes


def _check_is_not_shared(path: Path | None, theme: Theme) -> None:
    if path and path.resolve() in _SITES:
        gc.collect()  # in case that app is no longer in use
        if (other := _SITES.get(path.resolve())) and other.rooms.theme.name != theme.name:
            used = f"{path} is the database of the app for {other.rooms.theme.name}"
            raise bad_setup("database", f"{used}; give each app its own")


def _check_options(options: Options) -> None:
    waits = attrs.asdict(options, recurse=False)
    bot, names = waits.pop("bot"), [*BOT_NAMES, *waits.pop("bots")]
    if bot not in names:
        raise bad_setup("bot", f"{quote(bot)} is not a bot's name; {suggest(bot, names)}")
    for name, seconds in waits.items():
        check_seconds(name, seconds, 0)


def _open_store(path: Path | None, *, keeps_untold: bool) -> Store:
    try:
        return Store(path, keeps_untold=keeps_untold)
    except (sqlite3.Error, OSError) as error:
        raise bad_setup("database", f"cannot use {path} as the database: {error}") from None
