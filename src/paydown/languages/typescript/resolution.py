"""Finds the file that a module specifier names."""

import re
from collections.abc import Iterator, Mapping
from posixpath import dirname, join, normpath
from typing import TypeVar

from paydown.languages.typescript.configuration import Configuration, split_package
from paydown.parsing.naming import nearness
from paydown.sources.tree import SourceTree

T = TypeVar("T")

_ENDINGS = (".ts", ".tsx", ".d.ts", ".js", ".jsx")
_SOURCES_OF = {
    ".js": _ENDINGS,
    ".jsx": (".tsx", ".ts", ".jsx"),
    ".mjs": (".mts", ".mjs", ".d.mts"),
    ".cjs": (".cts", ".cjs", ".d.cts"),
}
_OUTPUT_FOLDER = re.compile(r"^(?:\./)?(?:dist|lib|build|out)/(?:(?:esm?|cjs|types)/)?")
_COMPILED_ENDING = re.compile(r"(?:\.d)?\.[cm]?[jt]s$")
_ENTRY_FIELDS = ("source", "types", "typings", "module", "main")


class Resolver:
    def __init__(self, tree: SourceTree) -> None:
        self._paths, self._configuration = set(tree.paths), Configuration(tree)
        self._known: dict[tuple[str, str, bool], str | None] = {}

    def resolve(self, importer: str, specifier: str) -> str | None:
        key = dirname(importer), specifier.partition("?")[0], importer.endswith(("js", "jsx"))
        if key not in self._known:
            files = (file for stem in self._stems(*key[:2]) for file in _files_for(stem, key[2]))
            self._known[key] = next((file for file in files if file in self._paths), None)
        return self._known[key]

    def _stems(self, folder: str, specifier: str) -> Iterator[str]:
        packages = self._configuration.packages
        if specifier.startswith("."):
            stem = normpath(join(folder, specifier))
            yield from [stem] * (not specifier.endswith(("/", ".")))
            yield from self._entries("" if stem == "." else stem, "", by_name=False)
            return
        for aliases in self._configuration.aliases(folder):
            for targets, star in _matches(aliases.paths or {}, specifier):
                base = aliases.paths_folder if aliases.base_url is None else aliases.base_url
                yield from (join(base, target.replace("*", star)) for target in targets)
            if aliases.base_url is not None:
                yield join(aliases.base_url, specifier)
        if specifier.startswith("#"):
            while folder and folder not in packages:
                folder = dirname(folder)
            yield from _mapped(folder, packages.get(folder, {}).get("imports"), specifier)
        name, rest = split_package(specifier)
        if homes := self._configuration.workspaces.get(name):
            yield from self._entries(max(homes, key=lambda home: nearness(home, folder)), rest, by_name=True)

    def _entries(self, home: str, rest: str, by_name: bool) -> Iterator[str]:
        """Where a package's entry may be. Its built files are not in git, so each also stands for its source."""
        package = self._configuration.packages.get(home, {})
        if by_name and (exports := package.get("exports")):
            has_subpaths = isinstance(exports, dict) and any(key.startswith(".") for key in exports)
            yield from _mapped(
                home, exports if has_subpaths else {".": exports}, f"./{rest}" if rest else "."
            )
        if not rest:
            yield from _mapped(home, {".": [package.get(field) for field in _ENTRY_FIELDS]}, ".")
        yield join(home, rest or "index")
        if by_name:
            yield join(home, "src", rest or "index")


def _files_for(stem: str, from_javascript: bool) -> Iterator[str]:
    """`./x.js` may name `x.ts`. JavaScript runs as it is, so for it a script goes before its declarations."""
    stem = normpath(stem)
    root, dot, ending = stem.rpartition(".")
    endings = _ENDINGS[::-1] if from_javascript else _ENDINGS
    yield from [stem] * from_javascript
    yield from (root + each for each in _SOURCES_OF.get(dot + ending, ()))
    yield stem
    yield from (stem + each for each in endings)
    yield from [] if stem.endswith("index") else (f"{stem}/index{each}" for each in endings)


def _matches(patterns: Mapping[str, T], specifier: str) -> Iterator[tuple[T, str]]:
    """The exact pattern, or else the one with the longest prefix, with what its `*` stands for."""
    for pattern in sorted(patterns, key=lambda pattern: ("*" in pattern, -pattern.find("*"))):
        prefix, star, suffix = pattern.partition("*")
        if pattern == specifier or (
            star and specifier.startswith(prefix) and specifier[len(prefix) :].endswith(suffix)
        ):
            yield patterns[pattern], specifier[len(prefix) : len(specifier) - len(suffix)]
            return


def _mapped(home: str, table: object, specifier: str) -> Iterator[str]:
    for conditions, star in _matches(table if isinstance(table, dict) else {}, specifier):
        for target in (each.replace("*", star) for each in _leaves(conditions)):
            if _OUTPUT_FOLDER.match(target):
                yield join(home, _COMPILED_ENDING.sub("", _OUTPUT_FOLDER.sub("src/", target)))
            yield join(home, target)


def _leaves(conditions: object) -> Iterator[str]:
    if isinstance(conditions, str):
        yield conditions
    elif isinstance(conditions, dict | list):
        for each in conditions.values() if isinstance(conditions, dict) else conditions:
            yield from _leaves(each)
