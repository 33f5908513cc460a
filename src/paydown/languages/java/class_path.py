"""Every class that a name can resolve to: the project's, the platform's, and unknown libraries'."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache, partial
from importlib.resources import files
from posixpath import dirname

import msgspec

from paydown.languages.java.extract import extract
from paydown.languages.java.program import Program
from paydown.languages.java.scopes import FileScope, Scope
from paydown.languages.java.symbols import Symbol
from paydown.parsing.naming import nearness

_decode = msgspec.msgpack.Decoder(Program).decode


@dataclass(frozen=True)
class LoadedFile:
    program: Program
    symbols: list[Symbol]
    scope: Scope


class ClassPath:
    def __init__(self) -> None:
        self._classes: dict[tuple[str, str], list[tuple[str, Symbol]]] = defaultdict(list)
        self._platform: dict[tuple[str, str], Symbol] = {}
        self._external: dict[str, Symbol] = {}
        self._qualified: dict[str, dict[str, Symbol]] = defaultdict(dict)
        self._packages: set[str] = set()
        for encoded in _platform_programs():
            loaded = self._load("", _decode(encoded))
            for name, symbol in loaded.scope.file.own.items():
                self._platform[loaded.program.package, name] = self._platform["*", name] = symbol
            loaded.scope.file.own.clear()  # in the JDK's own sources, the real classes take over

    def add(self, path: str, encoded: bytes) -> LoadedFile:
        loaded = self._load(path, _decode(encoded))
        self._packages.add(loaded.program.package)
        for name, symbol in loaded.scope.file.own.items():
            self._classes[loaded.program.package, name].append((path, symbol))
        return loaded

    def _load(self, path: str, program: Program) -> LoadedFile:
        scope = Scope(
            FileScope(
                program,
                partial(self._find, path),
                self._library_class,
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
        found = self._classes.get((package, name))
        if found is None:
            if name[:1].isupper() and (nested := f"{package}.{name}") in self._packages:
                return Symbol(nested, "package")
            return self._platform.get((package, name))
        if len(found) == 1:
            return found[0][1]
        return max(found, key=lambda candidate: nearness(origin, candidate[0]))[1]

    def _library_class(self, name: str) -> Symbol:
        if name not in self._external:
            self._external[name] = Symbol(name, "external")
        return self._external[name]


@cache
def _platform_programs() -> list[bytes]:
    source = files("paydown.languages.java").joinpath("platform.txt").read_text("utf-8")
    imports = "".join(
        f"import {package}.*;" for package in re.findall(r"^package (.*);", source, re.MULTILINE)
    )
    sections = re.split(r"^(?=package )", source, flags=re.MULTILINE)[1:]
    return [extract(section.replace(";", ";" + imports, 1)).program for section in sections]
