"""C and C++: a unit is a header with its source, or a lone file; a component is a folder."""

import re
from collections.abc import Sequence

from paydown.core.facts import Exclusion
from paydown.languages.cpp.extract import extract
from paydown.languages.cpp.flow import flow
from paydown.languages.cpp.includes import compilation_database
from paydown.languages.cpp.link import link
from paydown.languages.cpp.program import HEADERS, SOURCES
from paydown.parsing.folders import classify_by_folder
from paydown.parsing.language import Language, ParsedFiles

_TEST_FILE = re.compile(r"_unittest\.\w+$")
_MAYBE_TEST = re.compile(
    r"(?:(?:^|/)test[-_][^/]*(?:/[^/]*)?|[-_](?:tests?|bench|benchmark|fuzzer)|Tests?)\.\w+$"
)

_AMALGAMATION = re.compile(r"(?:^|/)single_include/|[-_.]amalgamat(?:ed|ion)\.\w+$")

LANGUAGE = Language(
    lambda paths: _amalgamations(paths) | classify_by_folder(paths, HEADERS + SOURCES, _TEST_FILE),
    extract,
    lambda files: dict.fromkeys(_tests(files), "test"),
    link,
    flow,
    compilation_database,
)


def _amalgamations(paths: Sequence[str]) -> dict[str, Exclusion]:
    """A library's sources joined into one file, unless there is nothing else."""
    sources = [path for path in paths if path.endswith(HEADERS + SOURCES)]
    joined = list(filter(_AMALGAMATION.search, sources))
    return dict.fromkeys(joined if len(joined) < len(sources) else (), "generated")


def _tests(files: ParsedFiles) -> list[str]:
    """Beside production code, a test is named as one, and has test cases or its own `main`."""
    return [path for path in files.analysed if files.facts[path].has_tests and _MAYBE_TEST.search(path)]
