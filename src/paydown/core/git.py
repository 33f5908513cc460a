"""Runs git's plumbing in an untrusted repository: no program of its choosing, no network, no writes."""

import os
import subprocess
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from paydown.core.errors import GitError, PaydownError

# Hooks set these for the repository that runs them, which need not be the analysed one.
_INHERITED = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX", "GIT_DIFF_OPTS")
_ENVIRONMENT = {
    "GIT_ALLOW_PROTOCOL": "",  # unlike protocol.allow, a repository cannot override this
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_NO_REPLACE_OBJECTS": "1",
    **dict.fromkeys(("GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS"), "0"),
    "GIT_FLUSH": "0",
    "LC_ALL": "C",
}


@dataclass(frozen=True)
class Git:
    folder: Path
    options: tuple[str, ...] = ()
    environment: Mapping[str, str] = field(default_factory=dict)

    @contextmanager
    def stream(self, *arguments: str, stdin: bytes = b"") -> Iterator[IO[bytes]]:
        """The command's output as it comes. Read it to the end."""
        inherited = {name: value for name, value in os.environ.items() if name not in _INHERITED}
        command = ["git", "-C", str(self.folder), "-c", "core.fsmonitor=false", *self.options, *arguments]
        # Files rather than pipes, so that neither side can block the other.
        with tempfile.TemporaryFile() as feed, tempfile.TemporaryFile() as complaints:
            feed.write(stdin)
            feed.seek(0)
            try:
                process = subprocess.Popen(
                    command,
                    stdin=feed,
                    stdout=subprocess.PIPE,
                    stderr=complaints,
                    env={**inherited, **_ENVIRONMENT, **self.environment},
                )
            except FileNotFoundError:
                raise GitError("git is not installed") from None
            with process:
                assert process.stdout is not None
                try:
                    yield process.stdout
                except BaseException:
                    process.kill()
                    raise
            if process.returncode < 0:  # no verdict on the repository, so no caller may take it for one
                raise PaydownError(
                    f"git was ended by signal {-process.returncode}, perhaps for lack of memory."
                )
            if process.returncode:
                complaints.seek(0)
                lines = complaints.read().decode(errors="replace").splitlines()
                fatal = [line.removeprefix("fatal: ") for line in lines if line.startswith("fatal: ")]
                raise GitError((fatal or lines or [f"git {arguments[0]} failed"])[0])

    def run(self, *arguments: str, stdin: bytes = b"") -> bytes:
        with self.stream(*arguments, stdin=stdin) as output:
            return output.read()

    def text(self, *arguments: str, stdin: bytes = b"") -> str:
        return decode(self.run(*arguments, stdin=stdin)).removesuffix("\n")

    def commit(self, revision: str) -> str:
        return self.text("rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")

    def blobs(self, ids: Iterable[str], limit: int) -> Iterator[bytes | None]:
        """Each blob in turn, cut after `limit` + 1 bytes; None for one that this clone lacks."""
        request = "".join(f"{blob}\n" for blob in ids).encode()
        with self.stream("cat-file", "--batch", "--buffer", stdin=request) as output:
            while header := output.readline().split():
                if header[-1] == b"missing":
                    yield None
                    continue
                content = output.read(min(int(header[2]), limit + 1))
                unread = int(header[2]) + 1 - len(content)  # a line feed follows each blob
                while unread and (skipped := output.read(min(unread, limit))):
                    unread -= len(skipped)
                yield content


def decode(raw: bytes) -> str:
    """Git's paths and names are bytes. Those that are not UTF-8 stay distinct and printable."""
    return raw.decode("utf-8", "backslashreplace")
