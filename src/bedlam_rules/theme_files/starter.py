"""The text of a new theme file, made from the table of keys."""

from bedlam_rules.core import FORMAT, KEYS, TABLES, Key, Theme, settings_of
from bedlam_rules.theme_files.writing import toml_line

_PICTURES = ["Anchor", "Balloon", "Cactus", "Drum", "Egg", "Feather", "Guitar", "Hat"]


def starter_text(name: str, extends: tuple[str, Theme] | None) -> str:
    """Give a valid theme with each optional key explained, and commented out at its value."""
    chosen: dict[str, object] = {"format": FORMAT, "name": name}
    chosen |= {"extends": extends[0]} if extends else {"pictures": _PICTURES}
    theme = extends[1].replace(name=name) if extends else Theme.from_data(chosen)
    examples = {
        "extends": "bedlam",
        "board.length": theme.board.length,
        **settings_of(theme),
        "pictures": list(theme.pictures),
        "board.lanes": [list(lane) for lane in theme.board.lanes],
    }

    def entry(key: Key) -> list[str]:
        line = toml_line(key.name, chosen.get(key.dotted, examples[key.dotted]))
        lines = [row if key.dotted in chosen else f"# {row}" for row in line.split("\n")]
        return ["", f"## {key.about}", f"## Allowed: {key.kind.allowed}.", *lines]

    lines = [
        "## A theme for bedlam-rules. To change a key, remove the # before it and edit its value.",
        "## Then save this file as UTF-8, and run bedlam-rules check on it.",
    ]
    for table in ("", *TABLES):
        lines += ["", "", f"## {TABLES[table]}", f"[{table}]"] if table else []
        keys = (key for key in KEYS.values() if key.table == table and key.name != "symbols")
        lines += [line for key in keys for line in entry(key)]
    symbol = toml_line(theme.pictures[0], theme.symbols[0] or "*")
    lines += ["", "", f"## {KEYS['symbols'].about}", "[symbols]", f"# {symbol}"]
    return "\n".join(lines) + "\n"
