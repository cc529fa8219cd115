"""The packages that come with the extra ``design``."""

from importlib.util import find_spec


def require(package: str, purpose: str) -> None:
    """Say which extra to install, if a package is missing."""
    if find_spec(package.lower()) is None:
        message = f"{purpose} {package}: install the extra, bedlam-rules[design]"
        raise ModuleNotFoundError(message, name=package.lower())
