"""The API reference, from the signatures and docstrings of the public names."""

import ast
import enum
import inspect
import re
import textwrap
from collections import Counter
from functools import cached_property
from importlib import import_module
from typing import get_args

from bedlam_rules.server.limits import Options
from tests.docs.pages import next_anchor
from tests.release.surface import MODULES, members

# A constant has no docstring of its own.
CONSTANTS = {
    "HOST": "The sender of the host's own actions. No string or number is equal to it.",
    "BotMaker": "A bot's class, or a function that makes a bot: `Callable[[], Bot]`.",
    "BOT_NAMES": "The names of the built-in bots, weakest first, as a tuple of strings.",
}


def reference():
    index, parts, headings = [], [], Counter()
    for module in map(import_module, MODULES):
        values, links = {name: getattr(module, name) for name in module.__all__}, []
        parts.append(f"## {module.__name__}")
        for name in sorted(values, key=lambda name: not inspect.isfunction(values[name])):
            parts += [f"### {name}", *entry(name, values[name])]
            links.append(f"[`{name}`](#{next_anchor(name, headings)})")
        index.append(f"- **`{module.__name__}`**: {', '.join(links)}")
    return "\n\n".join(["## Index", "\n".join(index), *parts]).replace("``", "`") + "\n"


def entry(name, value):
    if name in CONSTANTS:
        return [CONSTANTS[name]]
    if inspect.isfunction(value):
        return [f"`{signature(tree(value))}`", prose(value)]
    if isinstance(value, enum.EnumType):
        return [prose(value), ", ".join(f'`{it.name} = "{it.value}"`' for it in value)]
    if inspect.isclass(value):
        listed = "\n".join(member(value, it) for it in members(value))
        made = [
            it
            for it in tree(value).body
            if getattr(it, "name", "") == "__init__" and it.args.kwonlyargs
        ]
        head = [f"`{signature(it).replace('__init__', value.__name__)}`" for it in made]
        return [*head, prose(value), *([listed] if listed else [])]
    assert get_args(value), f"say what {name} is, in CONSTANTS"
    names = " | ".join(kind.__name__.replace("Host", "HOST") for kind in get_args(value))
    return [f"The union `{names}`."]


def member(kind, name):
    for base in kind.__mro__:
        for node in tree(base).body:
            if isinstance(node, ast.AnnAssign) and node.target.id == name:
                return f"- `{name}: {ast.unparse(node.annotation)}`"
            if isinstance(node, ast.FunctionDef) and node.name == name:
                is_property = isinstance(getattr(kind, name), property | cached_property)
                head = f"{name}: {ast.unparse(node.returns)}" if is_property else signature(node)
                return f"- `{head}` {' '.join((ast.get_docstring(node) or '').split())}".rstrip()
    raise LookupError(name)


def tree(value):
    return ast.parse(textwrap.dedent(inspect.getsource(value))).body[0]


def signature(node):
    arguments = ast.unparse(node.args).removeprefix("self").lstrip(", /").replace("=", " = ")
    arguments = re.sub(r"_USUAL\.(\w+)", lambda it: repr(getattr(Options(), it[1])), arguments)
    return f"{node.name}({arguments}) -> {ast.unparse(node.returns)}".replace("'", '"')


def prose(value):
    return inspect.getdoc(value).partition("\n\n>>>")[0]
