"""Finds the file that an include names, with or without a compilation database."""

import shlex
from collections import defaultdict
from contextlib import suppress
from posixpath import basename, dirname, join, normpath

import msgspec

from paydown.languages.cpp.program import Include
from paydown.parsing.naming import nearness
from paydown.sources.tree import SourceTree

_DATABASES = ("compile_commands.json", "build/compile_commands.json")
_LARGEST_DATABASE = 512 << 20
_FLAGS = ("-iquote", "-isystem", "-I", "/I")
_PUBLIC_FOLDERS = ("", "include", "inc", "src", "lib")


class _Command(msgspec.Struct):
    directory: str
    file: str
    command: str = ""
    arguments: list[str] = []


def compilation_database(tree: SourceTree) -> bytes:
    """It is build output, which git ignores, so it is read from disk even for an old revision."""
    for name in _DATABASES:
        with suppress(OSError):
            file = (tree.root / name).resolve()
            if file.is_relative_to(tree.root) and file.is_file() and file.stat().st_size < _LARGEST_DATABASE:
                return file.read_bytes()
    return b""


class IncludeResolver:
    def __init__(self, tree: SourceTree) -> None:
        self._paths, self._folders = set(tree.paths), _include_folders(tree)
        self._all_folders = list(
            dict.fromkeys(folder for folders in self._folders.values() for folder in folders)
        )
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for path in tree.paths:
            self._by_name[basename(path)].append(path)

    def resolve(self, includer: str, include: Include) -> str | None:
        """The includer's folder, then the database's, and then the nearest file whose path ends in that name."""
        for folder in [dirname(includer)] * include.quoted + self._folders.get(includer, self._all_folders):
            if (path := normpath(join(folder, include.name))) in self._paths:
                return path
        name = normpath(include.name).rpartition("../")[2]
        candidates = [
            path
            for path in self._by_name[basename(name)]
            if f"/{path}".endswith(f"/{name}") and path != includer
        ]
        if not include.quoted:  # <time.h> is the system's, even if some folder has a file of that name
            candidates = [
                path for path in candidates if "/" in name or basename(dirname(path)) in _PUBLIC_FOLDERS[1:3]
            ]
        return max(
            candidates,
            key=lambda path: (nearness(includer, path), _is_public(path, name), -len(path)),
            default=None,
        )


def _is_public(path: str, name: str) -> bool:
    return basename(path.removesuffix(name).rstrip("/")) in _PUBLIC_FOLDERS


def _include_folders(tree: SourceTree) -> dict[str, list[str]]:
    root, found = tree.root.as_posix() + "/", {}

    def inside(directory: str, path: str) -> str:
        return (
            (normpath(join(root, directory.replace("\\", "/"), path.replace("\\", "/"))) + "/")
            .removeprefix(root)
            .rstrip("/")
        )

    with suppress(ValueError):  # no database, or a broken one
        for entry in msgspec.json.decode(compilation_database(tree), type=list[_Command]):
            words, folders = iter(entry.arguments or shlex.split(entry.command)), []
            for word in words:
                if flag := next((flag for flag in _FLAGS if word.startswith(flag)), None):
                    folders.append(inside(entry.directory, word.removeprefix(flag) or next(words, "")))
            found[inside(entry.directory, entry.file)] = folders
    return found
