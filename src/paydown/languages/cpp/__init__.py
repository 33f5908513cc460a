"""C and C++: a unit is a header with its source, or a lone file; a component is a folder."""

import re

from paydown.languages.cpp.extract import extract
from paydown.languages.cpp.flow import flow
from paydown.languages.cpp.includes import compilation_database
from paydown.languages.cpp.link import link
from paydown.languages.cpp.program import HEADERS, SOURCES
from paydown.parsing.folders import classify_by_folder
from paydown.parsing.language import Language, ParsedFiles

_TEST_FILE = re.compile(r"_unittest\.\w+$")
_MAYBE_TEST = re.compile(r"(?:(?:^|/)test[-_][^/]*|[-_](?:tests?|bench|benchmark|fuzzer)|Tests?)\.\w+$")

LANGUAGE = Language(
    lambda paths: classify_by_folder(paths, HEADERS + SOURCES, _TEST_FILE),
    extract,
    lambda files: dict.fromkeys(_tests(files), "test"),
    link,
    flow,
    compilation_database,
)


def _tests(files: ParsedFiles) -> list[str]:
    """Beside production code, a test is named as one, and has test cases or its own `main`."""
    return [path for path in files.analysed if files.facts[path].has_tests and _MAYBE_TEST.search(path)]
