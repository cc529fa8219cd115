"""Images and PDFs, which a browser makes from the printed box. They need the extra ``export``."""

from importlib.util import find_spec

from bedlam_rules.cli.console import CommandError


def require_export_extra(purpose: str) -> None:
    """Stop, saying what to install, unless Playwright and Pillow are there."""
    for name, module in (("Playwright", "playwright"), ("Pillow", "PIL")):
        if find_spec(module) is None:
            raise CommandError(f"{purpose} needs {name}: install the extra, bedlam-rules[export]")
