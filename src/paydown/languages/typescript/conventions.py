"""Where TypeScript and JavaScript projects keep tests, bundles and other people's code."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from posixpath import basename, dirname

from paydown.core.facts import Exclusion
from paydown.languages.typescript.program import SUFFIXES
from paydown.parsing.folders import classify_by_folder
from paydown.parsing.language import ParsedFiles

_TEST_FILE = re.compile(
    r"[.](?:test|spec|test-d|e2e-spec|cy|bench)\.[cm]?[jt]sx?$|(?:^|/)spec/.*(?:Spec|[-_]spec|Helper)\.[cm]?[jt]sx?$"
    r"|(?:^|/)(?:setupTests|(?:jest|vitest)\.setup)\.[cm]?[jt]sx?$"
)
_MAYBE_TEST = re.compile(
    r"(?:^|/)(?:tests?|spec|[^/]*(?:Spec|Tests?|[-_]tests?|[-_]spec)|test[-_][^/]*)\.[cm]?[jt]sx?$"
)
_ASSETS = re.compile(r"(?:^|/)(?:_?static|assets|public|resources|webapp|templates|docs?|site|www|wwwroot)/")
_BUILT = re.compile(r"[.-](?:min|bundle)\.[cm]?js$|(?:^|/)(?:dist|\.next|\.nuxt|\.yarn|__generated__)/")
_MANUAL_MARKS = ("/dynsections.js", "/searchindex.js", "/member-search-index.js")  # Doxygen, Sphinx, Javadoc


def classify_paths(paths: Sequence[str]) -> dict[str, Exclusion]:
    pages = {dirname(path) for path in paths if path.endswith("/index.html")}
    manuals = tuple(
        f"{dirname(path)}/" for path in paths if path.endswith(_MANUAL_MARKS) and dirname(path) in pages
    )
    built: dict[str, Exclusion] = {
        path: "generated"
        for path in paths
        if path.endswith(SUFFIXES) and (_BUILT.search(path) or path.startswith(manuals))
    }
    return built | classify_by_folder(paths, SUFFIXES, _TEST_FILE)


def classify_files(files: ParsedFiles) -> dict[str, Exclusion]:
    """A library's release is a copy if it lies among a site's assets, or deep in what is no package."""
    packages = tuple(
        path.removesuffix("package.json") for path in files.tree.paths if basename(path) == "package.json"
    )
    found: dict[str, Exclusion] = {}
    for path in files.analysed:
        facts = files.facts[path]
        if facts.has_tests and _MAYBE_TEST.search(path):
            found[path] = "test"
        elif facts.released and (
            _ASSETS.search(path) or (path.count("/") > 1 and not path.startswith(packages))
        ):
            found[path] = "vendored"
    return _beside_copies(files, found) | found


def _beside_copies(files: ParsedFiles, found: Mapping[str, Exclusion]) -> dict[str, Exclusion]:
    """Whatever shares an assets' `lib` folder with several copies is one too."""
    shelves = {
        folder
        for folder in set(map(dirname, files.analysed))
        if basename(folder) in ("lib", "libs") and _ASSETS.search(folder)
    }
    copies = Counter(
        dirname(path)
        for path in (files.tree.paths if shelves else ())
        if dirname(path) in shelves and (_BUILT.search(path) or found.get(path) == "vendored")
    )
    return {path: "vendored" for path in files.analysed if copies[dirname(path)] > 1}
