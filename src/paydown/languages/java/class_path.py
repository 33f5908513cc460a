"""Every class that a name can resolve to: the project's, the platform's, and unknown libraries'."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from importlib.resources import files
from posixpath import dirname

from msgspec import Struct

from paydown.languages.java.extract import extract
from paydown.languages.java.program import Program, decode_program
from paydown.languages.java.scopes import FileScope, Scope
from paydown.languages.java.symbols import Symbol
from paydown.parsing.naming import nearness


class SourceFile(Struct, frozen=True, array_like=True, gc=False):
    package: str
    top_level: list[str]
    program: bytes
    first_node: int | None
    """The number of its first class, if it is analysed."""


@dataclass(frozen=True)
class LoadedFile:
    program: Program
    symbols: list[Symbol]
    scope: Scope


class ClassPath:
    """Loads a file when a name first leads to it, so that resolving a few files costs little."""

    def __init__(self, sources: Mapping[str, SourceFile], platform: Sequence[bytes]) -> None:
        self._sources = sources
        self._loaded: dict[str, LoadedFile] = {}
        self._paths: dict[tuple[str, str], list[str]] = defaultdict(list)
        self._platform: dict[tuple[str, str], Symbol] = {}
        self._opaque = cache(Symbol)
        self._qualified: dict[str, dict[str, Symbol]] = defaultdict(dict)
        self._packages = {source.package for source in sources.values()}
        for path, source in sources.items():
            for name in source.top_level:
                self._paths[source.package, name].append(path)
        for encoded in platform:
            loaded = self._load("", decode_program(encoded))
            for name, symbol in loaded.scope.file.own.items():
                self._platform[loaded.program.package, name] = self._platform["*", name] = symbol
            loaded.scope.file.own.clear()  # in the JDK's own sources, the real classes take over

    def file(self, path: str) -> LoadedFile:
        if path not in self._loaded:
            source = self._sources[path]
            loaded = self._loaded[path] = self._load(path, decode_program(source.program))
            if source.first_node is not None:
                for symbol in loaded.symbols:
                    symbol.node = source.first_node + symbol.declaration.facts
        return self._loaded[path]

    def _load(self, path: str, program: Program) -> LoadedFile:
        scope = Scope(
            FileScope(
                program,
                partial(self._find, path),
                self._opaque,
                self._qualified[path and dirname(path) + "/"],
            )
        )
        symbols: list[Symbol] = []
        bodies: dict[int, Scope] = {-1: scope}
        for index, declaration in enumerate(program.classes):
            symbol = Symbol(declaration.name, "declared", declaration)
            symbols.append(symbol)
            # A local class's scope depends on the code around it: `Evaluation` opens it again there.
            bodies[index] = bodies[declaration.outer].open_class(symbol)
            if not declaration.local:
                siblings = scope.file.own if declaration.outer < 0 else symbols[declaration.outer].nested
                siblings.setdefault(declaration.name, symbol)
        return LoadedFile(program, symbols, scope)

    def _find(self, origin: str, package: str, name: str) -> Symbol | None:
        """Of several classes with one name, the nearest in the folder tree is in the caller's module."""
        found = self._paths.get((package, name))
        if found is None:
            if name[:1].isupper() and (nested := f"{package}.{name}") in self._packages:
                return self._opaque(nested, "package")
            return self._platform.get((package, name))
        path = found[0] if len(found) == 1 else max(found, key=partial(nearness, origin))
        return self.file(path).scope.file.own.get(name)


@cache
def platform_programs() -> list[bytes]:
    source = files("paydown.languages.java").joinpath("platform.txt").read_text("utf-8")
    imports = "".join(
        f"import {package}.*;" for package in re.findall(r"^package (.*);", source, re.MULTILINE)
    )
    sections = re.split(r"^(?=package )", source, flags=re.MULTILINE)[1:]
    return [extract(section.replace(";", ";" + imports, 1)).program for section in sections]
