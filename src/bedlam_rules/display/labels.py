"""Short labels for extras, squares and jumps, which read correctly in any direction of text."""

from bedlam_rules.theme import (
    END_ISOLATE,
    START_ISOLATE,
    Theme,
    direction_of,
    is_right_to_left,
    isolated,
)

_ARROW = "\u200e\u2192\u200e"  # between marks that make the jump run from left to right


def extra_label(theme: Theme, card: str) -> str:
    """Say briefly what an extra does, such as "Wild +1". Any other card has no label."""
    extra = next((it for it in theme.deck.extras if it.name == card), None)
    if extra is None:
        return ""
    wild = theme.phrase("wild") if extra.wild else ""
    move = f"{extra.move:+}" if extra.move else ""
    if move and is_right_to_left(wild):  # which would otherwise turn "+1" into "1+"
        move = f"{START_ISOLATE}{move}{END_ISOLATE}"
    return f"{wild} {move}".strip()


def printed_number(theme: Theme, progress: int) -> str:
    """Name a square as the printed board does: by its progress, but for the start."""
    return str(progress) if progress else theme.phrase("start")


def printed_jump_list(theme: Theme) -> str:
    """List the jumps in the theme's direction, each from left to right as the board shows it."""
    jumps = (
        f"{start}{_ARROW}{isolated(printed_number(theme, end))}" for start, end in theme.board.jumps
    )
    return ", ".join(isolated(it, rtl=direction_of(theme) == "rtl") for it in jumps)
