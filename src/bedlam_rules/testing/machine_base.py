"""What the kit's state machines share: narrowing, default settings, and calling hooks."""

import inspect
import warnings
from collections.abc import Callable
from typing import Any, ClassVar

import hypothesis
from hypothesis.stateful import RuleBasedStateMachine

from bedlam_rules.base import closest, listed
from bedlam_rules.core import Level, State
from bedlam_rules.testing.draws.scenarios import Narrowing
from bedlam_rules.testing.printing import note_board
from bedlam_rules.theme import Theme

_MACHINE_DEFAULTS = ("phases", "deadline", "suppress_health_check")
_HOOKS_OF_EVERY_MACHINE = (
    *("on_start", "on_step", "on_refusal", "on_wait"),
    *("on_submit", "on_leave", "on_return", "on_restart"),
)


class MachineWithHooks(RuleBasedStateMachine):
    """A machine whose users subclass it and override its hooks, but never its rules."""

    theme: ClassVar[Narrowing[Theme]] = None
    players: ClassVar[Narrowing[int]] = None
    level: ClassVar[Narrowing[Level | str]] = None
    situation: ClassVar[Narrowing[str]] = None

    state: State
    """Our state, which is up to date by the time a hook is called."""

    _rule_names: ClassVar[tuple[str, ...]] = ()
    _kinds_of_own_attributes: ClassVar[dict[str, type]] = {"state": State}

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        _keep_default_settings(cls, super().TestCase)
        owner = next(base for base in cls.__mro__ if "_rule_names" in vars(base))
        for name in cls._rule_names:
            if getattr(cls, name) is not getattr(owner, name):  # it would test less, silently
                hides = f"{cls.__name__}.{name} hides a rule of {owner.__name__}"
                raise TypeError(f"{hides}; rename it")
        _check_hooks(cls, owner)

    def _call_hook(self, hook: Callable[..., None], *arguments: object) -> None:
        try:
            hook(*arguments)
        except Exception:
            self._check_own_attributes()
            note_board(self.state, "The step below led to this position, and then a hook failed:")
            raise
        self._check_own_attributes()

    def _check_own_attributes(self) -> None:
        for name, kind in self._kinds_of_own_attributes.items():
            if not isinstance(getattr(self, name), kind):
                raise TypeError(f"self.{name} belongs to the machine; give yours another name")


def _check_hooks(machine: type, owner: type) -> None:
    """Speak up about a hook that would never run, since its test would always pass."""
    hooks = [name for name in _HOOKS_OF_EVERY_MACHINE if hasattr(owner, name)]
    for name in hooks:
        if inspect.iscoroutinefunction(getattr(machine, name)):
            fix = "make it a plain method, which runs your coroutine with asyncio.run"
            raise TypeError(f"{machine.__name__}.{name} is async, so it would never run; {fix}")
    # This is only a warning, because such a method may be a helper that a real hook calls.
    for name in vars(machine):
        if name not in hooks and name.startswith("on_") and closest(name, _HOOKS_OF_EVERY_MACHINE):
            fault = f"{owner.__name__} never calls {machine.__name__}.{name}"
            warnings.warn(f"{fault}; its hooks are {listed(hooks)}", stacklevel=3)


def _keep_default_settings(machine: Any, test_case: Any) -> None:
    """Turn the explain phase off, in a way that lasts when a user changes other settings.

    Explaining traces every line while shrinking, which is slow, and would point only at ours.
    """
    phases = [it for it in test_case.settings.phases if it is not hypothesis.Phase.explain]
    defaults = hypothesis.settings(test_case.settings, phases=phases)

    class KeepsDefaults(type):
        # A settings decorator assigns to TestCase.settings, and would replace them all.
        def __setattr__(cls, name: str, value: Any) -> None:
            if name == "settings" and isinstance(value, hypothesis.settings):
                unchanged = hypothesis.settings()
                kept = {
                    setting: getattr(defaults, setting)
                    for setting in _MACHINE_DEFAULTS
                    if getattr(value, setting) == getattr(unchanged, setting)
                }
                value = hypothesis.settings(value, **kept)
                test_case.settings = value  # which is where a subclass inherits them from
            super().__setattr__(name, value)

    members = {"settings": defaults, "__module__": test_case.__module__}
    machine.TestCase = KeepsDefaults(test_case.__name__, (test_case,), members)
