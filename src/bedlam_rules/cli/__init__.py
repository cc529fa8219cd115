"""The ``bedlam-rules`` command. ``parser`` declares it; each command has a module with ``run``."""

from bedlam_rules.cli.main import main as run_command

__all__ = ["run_command"]
