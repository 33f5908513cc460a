"""The folders in which projects without a package system keep tests, vendored code and build output."""

import re
from collections.abc import Sequence

from paydown.core.facts import Exclusion

_TESTS = re.compile(
    r"(?:^|/)(?:__\w*tests__|__mocks__|__fixtures__|tests?|unittests?|test-?suite|e2e|cypress|[\w.]+-tests?)/"
)
_VENDORED = re.compile(
    r"(?:^|/)(?:third[-_]?party|3rd[-_]?party|vendored|bundled|bower_components)/", re.IGNORECASE
)
_MAYBE_VENDORED = re.compile(r"(?:^|/)(?:vendor|deps|extern|external|externals)/")
_SOURCE_ROOT = re.compile(r"(?:^|/)(?:src|app|pages|routes|lib)/")
_LICENCE = re.compile(r"licen[cs]e|copying", re.IGNORECASE)


def classify_by_folder(
    paths: Sequence[str], suffixes: tuple[str, ...], test_file: re.Pattern[str]
) -> dict[str, Exclusion]:
    """Below `src`, a `vendor` folder may be a feature; it takes a licence file to make it someone else's code."""
    licensed = {
        path[: match.end()]
        for path in paths
        if _LICENCE.match(path, path.rfind("/") + 1) and (match := _MAYBE_VENDORED.search(path))
    }
    found: dict[str, Exclusion] = {}
    for path in (path for path in paths if path.endswith(suffixes)):
        maybe = _MAYBE_VENDORED.search(path)
        above = path[: maybe.end()] if maybe else ""
        if _VENDORED.search(path) or (above and (above in licensed or not _SOURCE_ROOT.search(above))):
            found[path] = "vendored"
        elif _TESTS.search(path) or test_file.search(path):
            found[path] = "test"
    return found
