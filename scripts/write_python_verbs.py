"""Writes threadsift/workspace.py: a typed method for each verb. The build runs it, naming the package's folder."""

import importlib
import keyword
import sys
from pathlib import Path
from typing import Any

HEAD = '''"""Written by the build, from the verbs."""

from collections.abc import Sequence
from typing import Literal

from .calling import Caller
from .tables import PathLike, Rows


class Workspace(Caller):
    """A workspace's folder, with a method for each command: `train_defect` is `threadsift train defect`."""
'''
TYPES = {"flag": "bool", "text": "str", "integer": "int", "number": "float", "path": "PathLike"}


def identifier(name: str) -> str:
    name = name.replace("-", "_").replace(" ", "_")
    return f"{name}_" if keyword.iskeyword(name) else name


def declaration(parameter: dict[str, Any]) -> str:
    kind = f"Literal{parameter['choices']!r}" if parameter["choices"] else TYPES[parameter["type"]]
    if parameter["repeated"]:
        kind += f" | Sequence[{kind}]"
    return f"{identifier(parameter['name'])}: {kind}" + ("" if parameter["required"] else " | None = None")


def explanation(parameter: dict[str, Any]) -> str:
    default = "" if parameter["fallback"] is None else f" (default: {parameter['fallback']})"
    return f"{identifier(parameter['name'])}: {parameter['help']}{default}"


def method(verb: dict[str, Any]) -> str:
    parameters = verb["parameters"]
    positional = [declaration(parameter) for parameter in parameters if parameter["positional"]]
    named = [declaration(parameter) for parameter in parameters if not parameter["positional"]]
    signature = ", ".join(["self", *positional, *(["*", *named] if named else [])])
    documentation = "\n".join([f"{verb['summary']}.", "", *map(explanation, parameters)])
    values = ", ".join(f"{parameter['name']!r}: {identifier(parameter['name'])}" for parameter in parameters)
    return f"""
    def {identifier(verb["name"])}({signature}) -> Rows:
        {documentation!r}
        return self.call({verb["name"]!r}, {{{values}}})
"""


if __name__ == "__main__":
    sys.path.append(sys.argv[1])
    verbs = importlib.import_module("_core").verbs()
    (Path(sys.argv[1]) / "workspace.py").write_text(HEAD + "".join(map(method, verbs)), encoding="utf-8")
