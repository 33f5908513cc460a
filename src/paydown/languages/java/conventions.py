"""Where Maven, Gradle and Ant projects keep tests, generated and vendored code.

Only the folders above the package count: `org/junit/test` and `com/shop/vendor` are production packages.
"""

import re
from collections.abc import Sequence
from posixpath import dirname

from paydown.core.facts import Exclusion
from paydown.parsing.language import ParsedFiles

_SOURCE_SET = re.compile(r"(?:^|/)src/([^/]+)/(?:java\d*|resources|kotlin|groovy|scala)/")
_TEST_SET = re.compile(r"tests?(?:[A-Z_\d-].*)?|.*[a-z\d]Tests?(?:[A-Z].*)?|.*[-_]tests?|it|itest|jmh")
_TEST_FOLDER = re.compile(r"(?:^|/)(?:tests?|javatests|test[-_]?src|src[-_]tests?)(?:/|$)", re.IGNORECASE)
_TEST_NAME = re.compile(r"(?:^|/)(?:Test\w*|\w*(?:Tests?|TestCase|IT))\.java$")
_BENCHMARK_MODULE = re.compile(r"bench|jmh|perf")
_BUILD_OUTPUT = re.compile(r"(?:^|/)(?:target/(?:generated-|classes/)|build/generated(?:[/-]))")
_VENDORED = re.compile(r"(?:^|/)(?:vendor|vendored|third[-_]?party|3rd[-_]?party)/(?:[^/]+/)+$")


def classify_paths(paths: Sequence[str]) -> dict[str, Exclusion]:
    found: dict[str, Exclusion] = {}
    for path in paths:
        if not path.endswith(".java"):
            continue
        source_set = _SOURCE_SET.search(path)
        above = path[: source_set.start() + 1] if source_set else path
        if _BUILD_OUTPUT.search(above):
            found[path] = "generated"
        elif source_set is None:
            continue
        elif _TEST_SET.fullmatch(source_set[1]) or path.startswith("src/it/") or "/src/it/" in above:
            found[path] = "test"
        elif source_set[1] == "generated":
            found[path] = "generated"
        elif _VENDORED.search(above):
            found[path] = "vendored"
    return found


def classify_files(files: ParsedFiles) -> dict[str, Exclusion]:
    """Outside the standard layout, it takes the package declaration to tell which folders are above it."""
    found: dict[str, Exclusion] = {}
    for path in files.analysed:
        facts = files.facts[path]
        if facts.has_tests and _BENCHMARK_MODULE.search(build_module(path, facts.namespace)):
            found[path] = (
                "test"  # JMH benchmarks live in a module's main sources, in the packages that they time
            )
        if _SOURCE_SET.search(path):
            continue
        root = _source_root(path, facts.namespace)
        if _TEST_FOLDER.search(root) or (facts.has_tests and _TEST_NAME.search(path)):
            found[path] = "test"
        elif _VENDORED.search(root + "/./"):
            found[path] = "vendored"
    return found


def build_module(path: str, package: str) -> str:
    source_set = _SOURCE_SET.search(path)
    return (path[: source_set.start()] if source_set else _source_root(path, package)) or "."


def _source_root(path: str, package: str) -> str:
    folders, names = dirname(path).split("/"), package.split(".")
    while folders and names and folders[-1] == names.pop():
        folders.pop()
    return "/".join(folders)
