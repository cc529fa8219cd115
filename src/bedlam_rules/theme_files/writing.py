"""Writes themes as TOML."""

from bedlam_rules.base import check_type
from bedlam_rules.theme import Theme

_WIDTH = 100


def dump_theme(theme: Theme) -> str:
    """Give TOML text with all that ``theme.to_data()`` has, so that it stands alone."""
    data = check_type(theme, Theme, "get one from load_theme()").to_data()
    lines = [toml_line(key, value) for key, value in data.items() if not isinstance(value, dict)]
    for table, keys in data.items():
        if isinstance(keys, dict) and keys:
            write = phrase_lines if table == "phrases" else toml_line
            lines += ["", f"[{table}]", *(write(key, value) for key, value in keys.items())]
    return "\n".join(lines) + "\n"


def phrase_lines(name: str, wording: object) -> str:
    """Write one phrase, with a line for each of its forms."""
    if isinstance(wording, dict):
        return "\n".join(f"{name}.{form} = {toml_value(text)}" for form, text in wording.items())
    return toml_line(name, wording)


def toml_line(key: str, value: object) -> str:
    """Write one key and its value; a long list gets a line for each item."""
    key = key if key.isascii() and key.isidentifier() else toml_value(key)
    line = f"{key} = {toml_value(value)}"
    if (
        isinstance(value, list)
        and value
        and (len(line) > _WIDTH or isinstance(value[0], list | dict))
    ):
        return "\n".join([f"{key} = [", *(f"    {toml_value(item)}," for item in value), "]"])
    return line


def toml_value(value: object) -> str:
    """Write a value from a valid theme, whose text has no control characters to escape."""
    if isinstance(value, str):
        return '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'
    if isinstance(value, list):
        return f"[{', '.join(map(toml_value, value))}]"
    if isinstance(value, dict):
        pairs = ", ".join(f"{key} = {toml_value(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    return repr(value).lower()
