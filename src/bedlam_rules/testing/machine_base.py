"""What the kit's state machines share: narrowing, default settings, and calling hooks."""

from collections.abc import Callable
from typing import Any, ClassVar

import hypothesis
from hypothesis.stateful import RuleBasedStateMachine

from bedlam_rules.core import Level, State
from bedlam_rules.testing.draws.scenarios import Narrowing
from bedlam_rules.testing.printing import note_board
from bedlam_rules.theme import Theme

_MACHINE_DEFAULTS = ("phases", "deadline", "suppress_health_check")


class MachineWithHooks(RuleBasedStateMachine):
    """A machine whose users subclass it and override its hooks, but never its rules."""

    theme: ClassVar[Narrowing[Theme]] = None
    players: ClassVar[Narrowing[int]] = None
    level: ClassVar[Narrowing[Level | str]] = None
    situation: ClassVar[Narrowing[str]] = None

    state: State
    """Our state, which is up to date by the time a hook is called."""

    _rule_names: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        _keep_default_settings(cls, super().TestCase)
        owner = next(base for base in cls.__mro__ if "_rule_names" in vars(base))
        for name in cls._rule_names:
            if getattr(cls, name) is not getattr(owner, name):  # it would test less, silently
                hides = f"{cls.__name__}.{name} hides a rule of {owner.__name__}"
                raise TypeError(f"{hides}; rename it")

    def _call_hook(self, hook: Callable[..., None], *arguments: object) -> None:
        try:
            hook(*arguments)
        except Exception:
            note_board(self.state, "The step below fails in this position:")
            raise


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
            super().__setattr__(name, value)

    members = {"settings": defaults, "__module__": test_case.__module__}
    machine.TestCase = KeepsDefaults(test_case.__name__, (test_case,), members)
