"""Reads old versions of files: which methods a commit changed, and for how many releases a smell has lasted."""

import zlib
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from paydown.core.facts import FileFacts, LinkedClass
from paydown.engine.extraction import extract_file
from paydown.engine.per_file import PerFile
from paydown.history.model import History, Touch
from paydown.history.origin import Origin
from paydown.history.releases import Release, blobs_at
from paydown.parsing.syntax import decode_source
from paydown.smells.detection import Norms
from paydown.smells.shotgun_surgery import MethodKey, Rule
from paydown.smells.structural import structural_smells
from paydown.sources.blobs import Blobs

MOST_RELEASES = 50


def changed_methods(
    origin: Origin, per_file: PerFile, edits: Sequence[tuple[str, Touch]]
) -> list[set[MethodKey]]:
    """The methods that exist before and after each edit, and differ in more than white space."""
    pairs = [(Blobs.name(touch.old_blob, path), Blobs.name(touch.blob, path)) for path, touch in edits]
    names = [name for pair in pairs for name in pair]
    outlines, _ = per_file.compute(method_checksums, dict[MethodKey, int], Blobs(origin.git()), names)
    versions = [(outlines.get(before, {}), outlines.get(after, {})) for before, after in pairs]
    return [
        {key for key in before.keys() & after.keys() if before[key] != after[key]}
        for before, after in versions
    ]


def method_checksums(path: str, content: bytes) -> dict[MethodKey, int]:
    lines = decode_source(content).split("\n")
    checksums: dict[MethodKey, int] = {}
    for declared in extract_file(path, content).classes:
        for method in declared.methods:
            key, code = (declared.name, method.name), "".join(lines[method.line - 1 : method.end_line])
            checksums[key] = zlib.crc32(
                "".join(code.split()).encode(), checksums.get(key, 0)
            )  # overloads are one
    return checksums


def persistence(
    classes: Sequence[LinkedClass],
    norms: Mapping[str, Norms],
    rules: Sequence[Rule],
    releases: Sequence[Release],
    origin: Origin,
    history: History,
    per_file: PerFile,
) -> dict[str, int]:
    """For each class, the most consecutive latest releases that had one of its present smells.

    An old version is judged by today's `norms`, which are given by class name, and with today's neighbours.
    """
    releases = releases[:MOST_RELEASES]
    counts = dict.fromkeys((declared.name for declared in classes), 0)
    lasting = [(declared, _smell_ids(declared, norms)) for declared in classes]
    judged: set[str] = set()
    for release in releases:
        lasting = [(declared, ids) for declared, ids in lasting if ids]
        if not lasting:
            break
        blobs = blobs_at(
            origin, release, {declared.path: history.files[declared.path].paths for declared, _ in lasting}
        )
        names = {path: Blobs.name(blob, path) for path, blob in blobs.items()}
        unseen = [name for path, name in names.items() if path + name not in judged]
        versions, _ = per_file.compute(extract_file, FileFacts, Blobs(origin.git()), unseen)
        for declared, ids in lasting:
            name = names.get(declared.path, "")
            if declared.path + name not in judged:
                then = [
                    facts
                    for facts in versions.get(name, FileFacts()).classes
                    if facts.name == declared.facts.name
                ]
                ids &= _smell_ids(replace(declared, facts=then[0]), norms) if then else set()
            counts[declared.name] += bool(ids)
        judged.update(path + name for path, name in names.items())
    for rule in rules:
        if (owner := rule.finding.elements[0]) in counts:
            since = history.now - rule.held_for
            counts[owner] = max(counts[owner], sum(release.time >= since for release in releases))
    return counts


def _smell_ids(declared: LinkedClass, norms: Mapping[str, Norms]) -> set[str]:
    return {finding.id for finding in structural_smells(declared, norms[declared.name])}
