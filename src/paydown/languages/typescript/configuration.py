"""Reads tsconfig.json and package.json files as the compiler does, with no node_modules installed."""

import json
import re
from dataclasses import dataclass, replace
from posixpath import basename, dirname, join, normpath
from typing import Any

import msgspec

from paydown.parsing.syntax import decode_source
from paydown.sources.tree import SourceTree

_CONFIGURATION = re.compile(r"(?:^|/)(?:package|[\w.-]*[jt]sconfig[\w.-]*|[\w-]*base)\.json$")
_STRING = r'("(?:[^"\\]|\\.)*+")'
_COMMENT, _TRAILING_COMMA = (
    re.compile(_STRING + r"|//[^\n]*|/\*.*?\*/", re.DOTALL),
    re.compile(_STRING + r"|,(?=\s*[]}])"),
)


class _Options(msgspec.Struct, rename="camel"):
    base_url: str | None = None
    paths: dict[str, list[str]] | None = None


class _Reference(msgspec.Struct):
    path: str


class _Project(msgspec.Struct, rename="camel"):
    extends: str | list[str] = []
    compiler_options: _Options = msgspec.field(default_factory=_Options)
    references: list[_Reference] = []


@dataclass(frozen=True)
class Aliases:
    base_url: str | None = None
    paths: dict[str, list[str]] | None = None
    paths_folder: str = ""
    """Without a `baseUrl`, `paths` are relative to the file that gives them."""


def configuration_digests(tree: SourceTree) -> list[str]:
    return [tree.digest(path) for path in _configuration_paths(tree)]


def _configuration_paths(tree: SourceTree) -> list[str]:
    return [
        path
        for path in tree.paths
        if path.endswith(".json") and "node_modules/" not in path and _CONFIGURATION.search(path)
    ]


class Configuration:
    def __init__(self, tree: SourceTree) -> None:
        paths = _configuration_paths(tree)
        self._files = {
            path: _parse(content)
            for path, content in zip(paths, tree.read(paths), strict=True)
            if isinstance(content, bytes)
        }
        self.packages = {
            dirname(path): content
            for path, content in self._files.items()
            if basename(path) == "package.json"
        }
        self.workspaces: dict[str, list[str]] = {}
        for folder, package in self.packages.items():
            self.workspaces.setdefault(str(package.get("name")), []).append(folder)
        self._nearest: dict[str, list[Aliases]] = {}

    def aliases(self, folder: str) -> list[Aliases]:
        """Of the nearest configuration, and then of the projects that it refers to, which may hold its files."""
        if folder not in self._nearest:
            own = next(
                (
                    path
                    for name in ("tsconfig.json", "jsconfig.json")
                    if (path := join(folder, name)) in self._files
                ),
                None,
            )
            if own is None:
                self._nearest[folder] = self.aliases(dirname(folder)) if folder else []
            else:
                referred = (self._locate(folder, each.path) for each in self._project(own).references)
                self._nearest[folder] = [
                    self._inherited(path, {path})
                    for path in (own, *referred)
                    if path and dirname(path) == folder
                ]
        return self._nearest[folder]

    def _inherited(self, path: str, seen: set[str]) -> Aliases:
        project, folder, result = self._project(path), dirname(path), Aliases()
        for name in [project.extends] if isinstance(project.extends, str) else project.extends:
            if (parent := self._locate(folder, name)) and parent not in seen:
                seen.add(parent)
                result = _overridden(result, self._inherited(parent, seen))
        options = project.compiler_options
        base_url = None if options.base_url is None else join(folder, options.base_url)
        return _overridden(result, Aliases(base_url, options.paths, folder))

    def _project(self, path: str) -> _Project:
        try:
            return msgspec.convert(self._files[path], _Project)
        except msgspec.ValidationError:
            return _Project()

    def _locate(self, folder: str, name: str) -> str | None:
        package, rest = split_package(name)
        stems = [join(folder, name), *(join(home, rest) for home in self.workspaces.get(package, ()))]
        candidates = (normpath(stem + ending) for stem in stems for ending in ("", ".json", "/tsconfig.json"))
        return next((path for path in candidates if path in self._files), None)


def split_package(specifier: str) -> tuple[str, str]:
    parts, length = specifier.split("/"), 1 + specifier.startswith("@")
    return "/".join(parts[:length]), "/".join(parts[length:])


def _overridden(base: Aliases, own: Aliases) -> Aliases:
    merged = base if own.paths is None else replace(own, base_url=base.base_url)
    return merged if own.base_url is None else replace(merged, base_url=own.base_url)


def _parse(content: bytes) -> dict[str, Any]:
    """JSON with comments and trailing commas. A broken file configures nothing."""
    try:
        parsed = json.loads(_TRAILING_COMMA.sub(r"\1", _COMMENT.sub(r"\1", decode_source(content))))
    except (ValueError, RecursionError):
        return {}
    return parsed if isinstance(parsed, dict) else {}
