"""The language interface."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from paydown.core.cache import Cache
from paydown.core.facts import Exclusion, FileFacts, Linked
from paydown.core.workers import Workers
from paydown.parsing.flow import Flow
from paydown.sources.tree import SourceTree


@dataclass(frozen=True)
class ParsedFiles:
    """One language's files."""

    tree: SourceTree
    facts: Mapping[str, FileFacts]
    """Every file that was read. Those that are not analysed still help to resolve names."""
    analysed: Sequence[str]
    cache: Cache
    workers: Workers
    recall: Callable[[str, str], FileFacts | None]
    """The facts of a path's earlier content, by its digest, while the cache has them."""


@dataclass(frozen=True)
class Language:
    classify_paths: Callable[[Sequence[str]], Mapping[str, Exclusion]]
    """Of all the tree's paths, the sources that the ecosystem's layout marks as not production code."""
    extract: Callable[[str, str], FileFacts]
    """The facts of one file, from its text and its suffix."""
    classify_files: Callable[[ParsedFiles], Mapping[str, Exclusion]]
    """The tests and vendored files that only their content gives away."""
    link: Callable[[ParsedFiles], Linked]
    """Resolves uses across files."""
    flow: Callable[[str], Flow]
    """How a suffix's grammar spells control flow, for the search for methods to extract."""
    configuration: Callable[[SourceTree], object] = lambda tree: None
    """Whatever `link` reads besides the sources and the list of paths. A change in it voids cached results."""
