"""Names Java's units and components, and joins the files' uses into links."""

import os
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from functools import partial
from itertools import accumulate
from posixpath import basename

from msgspec import Struct, msgpack

from paydown.core.cache import cache_key
from paydown.core.facts import FileFacts, Link, Linked, LinkedClass, Unit, encode_accesses
from paydown.core.workers import Workers
from paydown.languages.java.class_path import ClassPath, SourceFile, platform_programs
from paydown.languages.java.conventions import build_module
from paydown.languages.java.evaluation import Evaluation, Uses
from paydown.languages.java.reach import reached
from paydown.parsing.language import ParsedFiles
from paydown.parsing.naming import member_name, tell_apart
from paydown.parsing.syntax import deep_recursion

_BYTES_PER_SHARD = 400_000
_MOST_EDITS = 200
_MOST_SHARDS = 4  # each loads much of the class path
_HEAD_START = 0.2  # of a shard: what this process gets done while the others receive and send


class _Resolved(Struct, array_like=True, gc=False):
    links: list[Link]
    couplings: list[tuple[frozenset[str], bytes]]


class _LastRun(Struct, array_like=True, gc=False):
    digests: dict[str, str] = {}
    resolved: dict[str, _Resolved] = {}
    """The analysed files."""
    names: dict[str, list[str]] = {}
    """Of their top-level classes."""


class _Classes(Struct, array_like=True, gc=False):
    """All that resolving a file needs. `owners` and `names` are indexed by `Symbol.node`."""

    platform: list[bytes]
    sources: dict[str, SourceFile] = {}
    owners: list[Unit] = []
    names: list[str] = []


def link(files: ParsedFiles) -> Linked:
    analysed = {path: files.facts[path] for path in files.analysed if files.facts[path].classes}
    units = _units(analysed)
    known = _Classes(files.cache.remember(cache_key("java platform"), list[bytes], platform_programs))
    for path, facts in files.facts.items():
        top_level = [declared.name for declared in facts.classes if "." not in declared.name]
        first_node = len(known.names) if path in analysed else None
        known.sources[path] = SourceFile(facts.namespace, top_level, facts.program, first_node)
        for declared in facts.classes if path in analysed else ():
            outermost, _, rest = declared.name.partition(".")
            known.owners.append(units[path, outermost])
            known.names.append(member_name(known.owners[-1], rest))

    key = cache_key("java uses", os.fsencode(files.tree.root))
    last = files.cache.load(key, _LastRun) or _LastRun()
    now = _LastRun({path: files.tree.digest(path) for path in files.facts})
    for (path, _), unit in units.items():
        now.names.setdefault(path, []).append(unit.name)
    stale = _stale(files, last, now)
    resolved = now.resolved = {path: last.resolved[path] for path in analysed if path not in stale}
    if stale:
        resolved |= _resolve_all(known, [path for path in analysed if path in stale], files.workers)
        files.cache.store(key, now)
    classes = [
        LinkedClass(known.names[node], known.owners[node].name, path, declared, *coupling)
        for path, facts in analysed.items()
        for node, (declared, coupling) in enumerate(
            zip(facts.classes, resolved[path].couplings, strict=True), known.sources[path].first_node or 0
        )
    ]
    return Linked(
        list(units.values()), [found for path in analysed for found in resolved[path].links], classes
    )


def _stale(files: ParsedFiles, last: _LastRun, now: _LastRun) -> Collection[str]:
    """What a file uses follows from its own content, and from what the others declare and are called."""
    edited = {path for path, _ in last.digests.items() ^ now.digests.items()}
    kept = last.digests.keys() & now.digests.keys()
    if (
        not kept
        or len(edited) > _MOST_EDITS
        or any(last.names.get(path) != now.names.get(path) for path in kept)
    ):
        return files.facts
    edits = []
    for path in edited:
        before = files.recall(path, last.digests[path]) if path in last.digests else FileFacts()
        if before is None:
            return files.facts
        edits.append((before, files.facts.get(path, FileFacts())))
    return edited.union(
        reached(edits, {path: facts for path, facts in files.facts.items() if path not in edited})
    )


def _resolve_all(known: _Classes, paths: list[str], workers: Workers) -> dict[str, _Resolved]:
    """Neighbouring files share a shard, as they need the same classes."""
    sizes = list(accumulate(len(known.sources[path].program) for path in paths))
    count = min(workers.jobs, _MOST_SHARDS, sizes[-1] // _BYTES_PER_SHARD) if paths else 0
    if count < 2:
        return _resolve(known, paths)
    shards: list[list[str]] = [[] for _ in range(count)]
    for path, size in zip(paths, sizes, strict=True):
        shards[int((size - 1) / sizes[-1] * (count + _HEAD_START) - _HEAD_START)].append(path)
    others = workers.start(partial(_resolve_encoded, msgpack.encode(known)), shards[1:])
    resolved = _resolve(known, shards[0])  # here, where nothing has to be sent either way
    for encoded in others:
        resolved |= msgpack.decode(encoded, type=dict[str, _Resolved])
    return resolved


def _resolve_encoded(known: bytes, paths: list[str]) -> bytes:
    """MessagePack crosses between processes several times as fast as a pickle."""
    with deep_recursion():
        return msgpack.encode(_resolve(msgpack.decode(known, type=_Classes), paths))


def _resolve(known: _Classes, paths: list[str]) -> dict[str, _Resolved]:
    class_path, resolved = ClassPath(known.sources, known.platform), {}
    for path in paths:
        loaded, first_node = class_path.file(path), known.sources[path].first_node or 0
        uses = Evaluation(loaded.program, loaded.symbols, loaded.scope).run()
        count = 1 + max(declared.facts for declared in loaded.program.classes)
        by_node = {first_node + index: uses[index] for index in range(count)}
        couplings = [_couplings(node, used, known.names) for node, used in by_node.items()]
        resolved[path] = _Resolved(_links(by_node, known.owners), couplings)
    return resolved


def _couplings(node: int, used: Uses, names: list[str]) -> tuple[frozenset[str], bytes]:
    targets = frozenset(names[target] for target in used.lines if target is not None and target != node)
    accesses = [(line, names[target], member, call) for line, target, member, call in used.accesses]
    return targets, encode_accesses(accesses)


def _links(uses: Mapping[int, Uses], owners: list[Unit]) -> list[Link]:
    lines: dict[tuple[str, str], set[int]] = defaultdict(set)
    paths, runtime, inherited = {}, set(), set()
    for node, used in uses.items():
        source = owners[node]
        for is_use, table in ((True, used.lines), (False, used.permitted)):
            for target, where in table.items():
                if target is not None and owners[target].name != source.name:
                    pair = source.name, owners[target].name
                    lines[pair] |= where
                    paths[pair] = source.path, owners[target].path
                    if is_use:
                        runtime.add(pair)
        inherited |= {(source.name, owners[target].name) for target in used.inherited}
    return [
        Link(
            *pair,
            *paths[pair],
            tuple(sorted(where)),
            "runtime" if pair in runtime else "type-only",
            pair in inherited,
        )
        for pair, where in lines.items()
    ]


def _units(files: Mapping[str, FileFacts]) -> dict[tuple[str, str], Unit]:
    """Units by path and simple name."""
    units, modules = {}, {}
    for path, facts in files.items():
        place = tuple(facts.namespace.split(".")) if facts.namespace else ()
        sizes: Counter[str] = Counter()
        for inner in facts.classes:
            sizes[inner.name.partition(".")[0]] += inner.loc
        sizes[facts.classes[0].name] += facts.loc - sizes.total()  # the imports count towards the first
        for top in facts.classes:
            if "." not in top.name:
                name = ".".join((*place, top.name or basename(path).removesuffix(".java")))
                package = facts.namespace or "(default package)"
                units[path, top.name] = Unit(
                    name, package, place, "java", path, top.line, sizes[top.name], top.kind
                )
                modules[path, top.name] = build_module(path, facts.namespace)
    return dict(zip(units, tell_apart(list(units.values()), list(modules.values())), strict=True))
