"""One number per person, whichever names and addresses they committed under."""

import re
from collections.abc import Iterable

Signature = tuple[str, str]

_BOT = re.compile(
    r"\[bot\]|(?:^|[\s_-])(?:ro)?bot$|^(?:dependabot|renovate|github[ -]actions?|pre-commit-ci|snyk-bot)\b"
)
_GITHUB_NUMBER = re.compile(r"^\d+\+(?=.*@users\.noreply\.github\.com$)")
_PLACEHOLDERS = frozenset(
    (
        "",
        "unknown",
        "root",
        "admin",
        "user",
        "ubuntu",
        "none",
        "noreply",
        "no-reply",
        "nobody",
        "devnull",
        "your name",
    )
)


def number_authors(signatures: Iterable[Signature]) -> dict[Signature, int]:
    """Signatures that share a name or an address are one person. Bots get no number."""
    leaders: dict[object, object] = {}

    def leader(key: object) -> object:
        while leaders.setdefault(key, key) != key:
            leaders[key] = leaders[leaders[key]]
            key = leaders[key]
        return key

    people = []
    for signature in sorted(set(signatures)):
        name, address = (
            " ".join(signature[0].casefold().split()),
            _GITHUB_NUMBER.sub("", signature[1].casefold()),
        )
        mailbox = address.partition("@")[0]
        if _BOT.search(name) or "[bot]" in mailbox:
            continue
        people.append(signature)
        for key, telling in ((name, name), ("<" + address, mailbox)):
            if telling not in _PLACEHOLDERS:
                leaders[leader(key)] = leader(signature)
    numbers: dict[object, int] = {}
    return {signature: numbers.setdefault(leader(signature), len(numbers)) for signature in people}
