"""Decides which files are read, and which of those are analysed."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from posixpath import dirname

from paydown.core.facts import Exclusion
from paydown.core.settings import Settings
from paydown.languages import SUFFIXES, language_name, load_language, suffix_of
from paydown.sources.globs import compile_globs
from paydown.sources.tree import SourceTree

_INSTALLED = frozenset(
    ("node_modules", "site-packages", "dist-packages", "__pypackages__", ".tox", ".nox", ".eggs")
)
_UNSUPPORTED = {
    "Vue or Svelte": ".vue .svelte",
    "C#": ".cs",
    "Go": ".go",
    "Rust": ".rs",
    "Kotlin": ".kt",
    "Scala": ".scala",
    "Groovy": ".groovy",
    "Clojure": ".clj",
    "Ruby": ".rb",
    "PHP": ".php",
    "Swift": ".swift",
    "Objective-C": ".m .mm",
    "Dart": ".dart",
    "Elixir": ".ex",
    "Erlang": ".erl",
    "Haskell": ".hs",
    "Julia": ".jl",
    "Lua": ".lua",
    "Perl": ".pm",
    "R": ".R",
    "Fortran": ".f90",
    "Zig": ".zig",
}
_UNSUPPORTED_BY_SUFFIX = {
    suffix: name for name, suffixes in _UNSUPPORTED.items() for suffix in suffixes.split()
}


@dataclass(frozen=True)
class Selection:
    paths: dict[str, list[str]]
    """The files to read, by language."""
    left_out: dict[str, Exclusion]
    unsupported: dict[str, int]

    @property
    def all_paths(self) -> list[str]:
        return [path for paths in self.paths.values() for path in paths]


def candidate_paths(tree: SourceTree) -> list[str]:
    """Every path but those of installed packages."""
    environments = tuple(
        dirname(path.removesuffix("/history")) + "/"
        for path in tree.paths
        if path.endswith(("/pyvenv.cfg", "/conda-meta/history"))
    )
    return [
        path
        for path in tree.paths
        if _INSTALLED.isdisjoint(path.split("/")) and not path.startswith(environments)
    ]


def select(tree: SourceTree, settings: Settings) -> Selection:
    candidates = candidate_paths(tree)
    installed = set(tree.paths).difference(candidates) if len(candidates) < len(tree.paths) else ()
    left_out: dict[str, Exclusion] = dict.fromkeys(filter(language_name, installed), "installed")
    excluded = set(compile_globs(settings.exclude).match_files(candidates)) if settings.exclude else set()
    left_out |= dict.fromkeys(filter(language_name, excluded), "excluded")
    paths: dict[str, list[str]] = {}
    unsupported: Counter[str] = Counter()
    for path in candidates:
        if path in excluded:
            continue
        if language := language_name(path):
            paths.setdefault(language, []).append(path)
        elif other := _UNSUPPORTED_BY_SUFFIX.get(suffix_of(path)):
            unsupported[other] += 1
    for language, found in paths.items():
        left_out = in_force(load_language(language).classify_paths(candidates), settings) | left_out
        paths[language] = [path for path in found if path not in left_out]
    return Selection(
        {name: paths[name] for name in SUFFIXES.values() if name in paths},
        left_out,
        dict(unsupported.most_common()),
    )


def in_force(exclusions: Mapping[str, Exclusion], settings: Settings) -> dict[str, Exclusion]:
    """Drops the exclusions that the settings turn off."""
    included = {
        "test": settings.include_tests,
        "generated": settings.include_generated,
        "vendored": settings.include_vendored,
    }
    return {path: rule for path, rule in exclusions.items() if not included.get(rule)}
