"""Where TypeScript and JavaScript projects keep tests, bundles and other people's code."""

import re
from collections.abc import Sequence

from paydown.core.facts import Exclusion
from paydown.languages.typescript.program import SUFFIXES
from paydown.parsing.folders import classify_by_folder

_TEST_FILE = re.compile(r"[.](?:test|spec|test-d|e2e-spec|cy|bench)\.[cm]?[jt]sx?$")
_BUILT = re.compile(r"[.-](?:min|bundle)\.[cm]?js$|(?:^|/)(?:dist|\.next|\.nuxt|\.yarn|__generated__)/")


def classify_paths(paths: Sequence[str]) -> dict[str, Exclusion]:
    built: dict[str, Exclusion] = {
        path: "generated" for path in paths if path.endswith(SUFFIXES) and _BUILT.search(path)
    }
    return built | classify_by_folder(paths, SUFFIXES, _TEST_FILE)
