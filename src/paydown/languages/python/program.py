"""A Python file, reduced to its imports and the lines that use them."""

from typing import Literal

import msgspec
from msgspec import Struct, field

from paydown.core.facts import EdgeKind, FileFacts

GLOBAL = -1

Usage = Literal["read", "call", "base"]


class Import(Struct, array_like=True, gc=False):
    """One imported name: `import module` if `name` is empty, else `from module import name`."""

    level: int
    module: str
    name: str
    line: int
    kind: EdgeKind

    @property
    def dotted(self) -> str:
        return ".".join(filter(None, (self.module, self.name)))


class Reference(Struct, array_like=True, gc=False):
    binding: int
    """The index of the import that bound the name, or GLOBAL."""
    attributes: list[str]
    """What follows the imported name; for GLOBAL, the name too."""
    line: int
    usage: Usage
    owner: int
    """The index in `FileFacts.classes` of the class whose code this is."""
    spelled: bool
    """False where the line names only a variable whose class is known."""


class Imports(Struct, array_like=True, gc=False):
    """The start of a `Program`, for readers that need no more."""

    imports: list[Import] = field(default_factory=list)


class Program(Imports):
    references: list[Reference] = field(default_factory=list)
    names: dict[str, int] = field(default_factory=dict)
    """Every top-level name, with the import that bound it or GLOBAL."""


def imports_of(facts: FileFacts) -> list[Import]:
    return msgspec.msgpack.decode(facts.program, type=Imports).imports if facts.program else []


def program_of(facts: FileFacts) -> Program:
    return msgspec.msgpack.decode(facts.program, type=Program) if facts.program else Program()
