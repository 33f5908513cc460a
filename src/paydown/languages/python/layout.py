"""Works out, without running anything, which folders are on `sys.path`, and so each module's name."""

import os
import sys
from collections import defaultdict
from collections.abc import Iterable
from itertools import takewhile
from posixpath import basename, dirname, join, splitext

from paydown.languages.python.program import Import, imports_of
from paydown.parsing.language import ParsedFiles
from paydown.parsing.naming import nearness
from paydown.sources.tree import SourceTree

_PROJECT_FILES = ("pyproject.toml", "setup.py", "setup.cfg", "manage.py")
_COMPILED = (".pyi", ".pyx", ".so", ".pyd")


class Layout:
    def __init__(self, files: ParsedFiles) -> None:
        self._paths = set(files.tree.paths)
        self._compiled = {_stem(path) for path in self._paths if path.endswith(_COMPILED)}
        modules = [path for path in files.tree.paths if path.endswith(".py")]
        self._entries = _entries(modules)
        absolute = {
            each.dotted for facts in files.facts.values() for each in imports_of(facts) if not each.level
        }
        self._imported = {tuple(dotted.split(".")[:length]) for dotted in absolute for length in (1, 2)}
        self._found: dict[tuple[str, int, str], str | None] = {}
        self._prefix = self._enclosing_packages(files)
        self._roots: dict[str, tuple[str, bool]] = {"": ("", bool(self._prefix))}
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for path in modules:
            self._by_name[self.name(path)].append(path)

    def root(self, path: str) -> str:
        return self._place(path.rpartition("/")[0])[0]

    def package(self, path: str) -> tuple[str, ...]:
        folders = dirname(path).removeprefix(self.root(path)).split("/")
        return (*self._prefix, *filter(None, folders))

    def name(self, path: str) -> str:
        stem = basename(path).removesuffix(".py")
        return ".".join(self.package(path) + (() if stem == "__init__" else (stem,))) or stem

    def target(self, importer: str, imported: Import) -> tuple[str | None, str]:
        """The file that an import loads, and the name that it takes from that file, if any."""
        if imported.name not in ("", "*") and (
            module := self._find(importer, imported.level, imported.dotted)
        ):
            return module, ""
        module = self._find(importer, imported.level, imported.module)
        if (
            module
            and basename(module) == "__init__.py"
            and join(dirname(module), imported.name) in self._compiled
        ):
            return None, ""
        return module, imported.name

    def submodule(self, package: str, name: str) -> str | None:
        return self._file(join(dirname(package), name)) if basename(package) == "__init__.py" else None

    def _find(self, importer: str, level: int, dotted: str) -> str | None:
        key = importer, level, dotted
        if key not in self._found:
            self._found[key] = self._search(*key)
        return self._found[key]

    def _search(self, importer: str, level: int, dotted: str) -> str | None:
        folder = importer.rpartition("/")[0]
        if level:
            folders = folder.split("/") if folder else []
            if level - 1 > len(folders):
                return None
            base = "/".join(folders[: len(folders) - level + 1])
            return self._file(join(base, dotted.replace(".", "/")), package_only=not dotted)
        top = dotted.partition(".")[0]
        root, in_package = self._place(folder)
        standard = top in sys.stdlib_module_names
        if not in_package and not standard:  # a script's own folder comes first on its path
            sibling = self._file(join(folder, dotted.replace(".", "/")))
            if sibling and sibling != importer:
                return sibling
        if not (candidates := self._by_name.get(dotted)):
            return None
        if standard or any(self.root(path) == root for path in self._by_name.get(top, ())):
            candidates = [path for path in candidates if self.root(path) == root]
        if len(candidates) == 1:
            return candidates[0]
        return max(
            candidates,
            key=lambda path: (self.root(path) == root, nearness(importer, path), path),
            default=None,
        )

    def _file(self, stem: str, package_only: bool = False) -> str | None:
        package = join(stem, "__init__.py")
        if package in self._paths:
            return package
        return stem + ".py" if not package_only and stem + ".py" in self._paths else None

    def _place(self, folder: str) -> tuple[str, bool]:
        """The folder's import root, and whether the folder is known to be a package."""
        if folder not in self._roots:
            self._roots[folder] = self._decide(folder)
        return self._roots[folder]

    def _decide(self, folder: str) -> tuple[str, bool]:
        parent, name = dirname(folder), basename(folder)
        root, inside_package = self._place(parent)
        regular = join(folder, "__init__.py") in self._paths
        is_project = self._is_project(folder)
        if inside_package and (regular or not is_project):
            return root, True
        holds_namesake = join(folder, name, "__init__.py") in self._paths  # as in shop/shop/
        if (regular or not (is_project or holds_namesake)) and self._is_imported_as(folder, name):
            return parent, True
        if name == "src" or (is_project and not regular) or not (regular or name.isidentifier()):
            return folder, False
        return root, regular

    def _is_project(self, folder: str) -> bool:
        return any(join(folder, name) in self._paths for name in _PROJECT_FILES)

    def _is_imported_as(self, folder: str, name: str) -> bool:
        if name in sys.stdlib_module_names:
            return False
        if "__init__" in self._entries[folder] and (name,) in self._imported:
            return True
        return any((name, entry) in self._imported for entry in self._entries[folder])

    def _enclosing_packages(self, files: ParsedFiles) -> tuple[str, ...]:
        """The packages at and above the analysed folder, where that folder is itself a package."""
        names = package_folders(files.tree)
        if "__init__.py" not in self._paths:
            is_namespace = names[-1] not in self._entries[""] and self._is_imported_as("", names[-1])
            return (names[-1],) if is_namespace and not self._is_project("") else ()
        if (names[0],) in self._imported and join(names[0], "__init__.py") not in self._paths:
            return tuple(names)
        children = list(self._entries[""])
        is_stray = self._is_project("") or any(self._is_imported_as(child, child) for child in children)
        return () if is_stray else tuple(names)


def package_folders(tree: SourceTree) -> list[str]:
    """The analysed folder's name, after those of the packages directly above it."""
    above = takewhile(lambda folder: os.path.isfile(folder / "__init__.py"), tree.root.parents)
    return [folder.name for folder in reversed([tree.root, *above])]


def _entries(paths: Iterable[str]) -> dict[str, set[str]]:
    """The importable names in each folder."""
    entries: dict[str, set[str]] = defaultdict(set)
    for path in paths:
        path = splitext(path)[0]
        while path:
            path, _, name = path.rpartition("/")
            entries[path].add(name)
    return entries


def _stem(path: str) -> str:
    return join(dirname(path), basename(path).partition(".")[0])
