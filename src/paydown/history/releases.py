"""Major and minor releases, from version tags."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from paydown.history.origin import Origin

# v1.2, 1.2.0, jenkins-2.400, rel_1_4_0, netty-4.1.0.Final; not 2.0rc1 or 2.0-beta-3.
_VERSION = re.compile(
    r"(?:.*?[-/_]|[a-z]+)??(\d+)[._](\d+)(?:[._](\d+))*(?:[-.](?:final|release|ga))?", re.IGNORECASE
)


@dataclass(frozen=True)
class Release:
    tag: str
    commit: str
    time: int


def read_releases(origin: Origin) -> list[Release]:
    """The first tag of each major.minor version in the commit's past, newest first."""
    fields = "%(refname:lstrip=2) %(objectname) %(committerdate:unix) %(*objectname) %(*committerdate:unix)"
    listing = origin.git().text(
        "for-each-ref", f"--merged={origin.commit}", f"--format={fields}", "refs/tags"
    )
    first: dict[tuple[int, int], Release] = {}
    for line in listing.splitlines():
        words = [word for word in line.split(" ") if word]  # only an annotated tag fills the last two
        tag, commit, time = words[0], words[-2], words[-1]
        if len(words) > 2 and time.isdecimal() and (match := _VERSION.fullmatch(tag)):
            version = int(match[1]), int(match[2])
            if version not in first or int(time) < first[version].time:
                first[version] = Release(tag, commit, int(time))
    return [
        first[version]
        for version in sorted(first, key=lambda version: (first[version].time, version), reverse=True)
    ]


def blobs_at(origin: Origin, release: Release, names: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """Each file's blob in a release. `names` has the paths that each has had in the repository, oldest first."""
    wanted = [(file, path) for file, paths in names.items() for path in paths if "\n" not in path]
    request = "".join(f"{release.commit}:{path}\n" for _, path in wanted).encode()
    answers = (
        origin.git().text("cat-file", "--batch-check=%(objectname)", "--buffer", stdin=request).split("\n")
    )
    return {
        file: answer
        for (file, _), answer in zip(wanted, answers, strict=False)
        if not answer.endswith(" missing")
    }
