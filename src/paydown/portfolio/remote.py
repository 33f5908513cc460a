"""Clones a URL that the user named. Nothing is checked out, so no filter or hook can run."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from paydown.core.errors import GitError, PaydownError
from paydown.core.git import Git
from paydown.feedback.store import FOLDER
from paydown.sources.revision import Revision

_NETWORK = {
    "GIT_ALLOW_PROTOCOL": "https:http:ssh:git:file",
    # A worker has nobody to ask for a password, and must not wait for ever on a silent server.
    "GIT_TERMINAL_PROMPT": "0",
    "GCM_INTERACTIVE": "never",
    "SSH_ASKPASS": "false",
    "SSH_ASKPASS_REQUIRE": "force",
    "GIT_HTTP_LOW_SPEED_LIMIT": "1",
    "GIT_HTTP_LOW_SPEED_TIME": "120",
}
_OWN_FILES = re.compile(rf"paydown\.toml|pyproject\.toml|{re.escape(FOLDER)}/(?:feedback/)?\w[\w-]*\.jsonl?")


def branches_and_tags(url: str, scratch: Path) -> bytes:
    return _reach(url, scratch, "ls-remote", "--", url, "HEAD", "refs/heads/*", "refs/tags/*")


@contextmanager
def cloned(url: str, scratch: Path) -> Iterator[Path]:
    """With the default branch's settings and feedback beside it, as a checkout would have them."""
    with tempfile.TemporaryDirectory(dir=scratch, ignore_cleanup_errors=True) as folder:
        name = re.sub(r"[^\w-]", "_", re.split(r"[/:]", url.rstrip("/"))[-1].removesuffix(".git"))
        root = Path(folder, name or "repository")
        _reach(url, scratch, "clone", "--quiet", "--bare", "--template=", "--", url, str(root / ".git"))
        Git(root / ".git").run("config", "core.bare", "false")
        try:
            head = Revision(root, "HEAD")
        except PaydownError:
            raise PaydownError("Its default branch has no commits.") from None
        paths = list(filter(_OWN_FILES.fullmatch, head.paths))
        for path, content in zip(paths, head.read(paths), strict=True):
            if isinstance(content, bytes):
                (root / path).parent.mkdir(parents=True, exist_ok=True)
                (root / path).write_bytes(content)
        yield root


def _reach(url: str, scratch: Path, *arguments: str) -> bytes:
    try:
        return Git(scratch, environment=_NETWORK).run(*arguments)
    except GitError as error:
        raise PaydownError(f"Cannot clone it: {error}") from None
