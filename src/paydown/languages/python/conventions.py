"""Where Python projects keep tests, generated and vendored code.

A name alone is not enough: `django/test` and `shop/vendor` are production packages.
"""

import re
from collections.abc import Sequence
from functools import cache
from posixpath import basename, dirname, join

from paydown.core.facts import Exclusion
from paydown.languages.python.layout import Layout
from paydown.languages.python.program import imports_of
from paydown.parsing.language import ParsedFiles

_TEST_FILE = re.compile(r"test_.*\.py|.*_tests?\.py|tests?\.py|conftest\.py")
_TEST_FOLDER = re.compile(r"_*tests?_*|testing|testsuite|test[-_]\w+|\w+[-_]tests|unittests")
_VENDORED = ("_vendor", "_vendored", "vendored")
_MAYBE_VENDORED = ("vendor", "third_party", "thirdparty", "third-party", "3rdparty", "extern", "externals")
_VENDOR_NOTE = re.compile(r"licen[cs]e|copying|vendor(?:ed)?\.txt|readme", re.IGNORECASE)
_GENERATED = re.compile(r"_pb2(?:_grpc)?\.py$")


def classify_paths(paths: Sequence[str]) -> dict[str, Exclusion]:
    present, modules = set(paths), [path for path in paths if path.endswith(".py")]
    holds_tests = {
        folder for path in modules if _TEST_FILE.fullmatch(basename(path)) for folder in _folders_above(path)
    }
    holds_licence = {dirname(path) for path in paths if _VENDOR_NOTE.match(path, path.rfind("/") + 1)}
    holds_licence |= {dirname(folder) for folder in holds_licence}

    @cache
    def classify_folder(folder: str) -> Exclusion | None:
        if not folder:
            return None
        parent, name = dirname(folder), basename(folder)
        if inherited := classify_folder(parent):
            return inherited
        is_project = not parent or any(
            join(parent, file) in present for file in ("pyproject.toml", "setup.py")
        )
        at_top = is_project and join(parent, "__init__.py") not in present
        if name in ("test", "tests") and (at_top or name == "tests" or folder in holds_tests):
            return "test"
        if _TEST_FOLDER.fullmatch(name) and at_top and folder in holds_tests:
            return "test" if name == "testing" or join(folder, "__init__.py") not in present else None
        is_package = join(folder, "__init__.py") in present
        if name in _VENDORED or (
            name in _MAYBE_VENDORED and (folder in holds_licence or (at_top and not is_package))
        ):
            return "vendored"
        if (
            basename(parent) == "build"
            and name.partition(".")[0] == "lib"
            and join(parent, "__init__.py") not in present
        ):
            return "generated"
        return None

    found: dict[str, Exclusion] = {}
    for path in modules:
        if rule := classify_folder(dirname(path)):
            found[path] = rule
        elif basename(path) == "conftest.py":
            found[path] = "test"
        elif _GENERATED.search(path):
            found[path] = "generated"
    return found


def classify_files(files: ParsedFiles) -> dict[str, Exclusion]:
    """A file beside production code is a test if it is named and written as one, and none of that code imports it."""
    suspects = {
        path
        for path in files.analysed
        if _TEST_FILE.fullmatch(basename(path)) and files.facts[path].has_tests
    }
    stems = {basename(path).removesuffix(".py") for path in suspects}
    imports = [
        (path, imported)
        for path in (set(files.analysed) - suspects if suspects else ())
        for imported in imports_of(files.facts[path])
        if imported.name in stems or imported.module.rpartition(".")[2] in stems
    ]
    if imports:
        layout = Layout(files)
        suspects -= {layout.target(*each)[0] for each in imports}
    return dict.fromkeys(suspects, "test")


def _folders_above(path: str) -> list[str]:
    parts = path.split("/")
    return ["/".join(parts[:length]) for length in range(1, len(parts))]
