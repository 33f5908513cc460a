"""Names Java's units and components, and joins the files' uses into links."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from posixpath import basename

from msgspec import Struct

from paydown.core.cache import cache_key
from paydown.core.facts import Access, FileFacts, Link, Linked, LinkedClass, Unit
from paydown.languages.java.class_path import ClassPath
from paydown.languages.java.conventions import build_module
from paydown.languages.java.evaluation import Evaluation, Uses
from paydown.languages.java.program import Program
from paydown.parsing.language import ParsedFiles
from paydown.parsing.naming import member_name, tell_apart


class _Resolved(Struct, array_like=True, gc=False):
    digest: str
    links: list[Link]
    couplings: list[tuple[frozenset[str], list[Access]]]


def link(files: ParsedFiles) -> Linked:
    class_path = ClassPath()
    loaded = {
        path: class_path.add(path, facts.program) for path, facts in files.facts.items() if facts.program
    }
    analysed = {path: files.facts[path] for path in files.analysed if files.facts[path].classes}
    units = _units(analysed)
    owners: list[Unit] = []  # this and `names` are indexed by Symbol.node
    names: list[str] = []
    first_node = {}
    for path, facts in analysed.items():
        first_node[path] = len(names)
        for declared in facts.classes:
            outermost, _, rest = declared.name.partition(".")
            owners.append(units[path, outermost])
            names.append(member_name(owners[-1], rest))
        for symbol in loaded[path].symbols:
            symbol.node = first_node[path] + symbol.declaration.facts

    # What a file uses follows from its own content and from what all files declare. So after edits inside
    # method bodies, only the edited files are resolved again.
    key = cache_key(
        "java uses", files.analysed, [(path, _declarations(each.program)) for path, each in loaded.items()]
    )
    known = files.cache.load(key, dict[str, _Resolved]) or {}
    stale = [path for path in analysed if path not in known or known[path].digest != files.tree.digest(path)]
    for path in stale:
        uses = Evaluation(loaded[path].program, loaded[path].symbols, loaded[path].scope).run()
        by_node = {first_node[path] + index: uses[index] for index in range(len(analysed[path].classes))}
        couplings = [_couplings(node, used, names) for node, used in by_node.items()]
        known[path] = _Resolved(files.tree.digest(path), _links(by_node, owners), couplings)
    if stale:
        files.cache.store(key, known)
    classes = [
        LinkedClass(
            names[node], owners[node].name, path, declared, *known[path].couplings[node - first_node[path]]
        )
        for path, facts in analysed.items()
        for node, declared in enumerate(facts.classes, first_node[path])
    ]
    return Linked(list(units.values()), [found for path in analysed for found in known[path].links], classes)


def _declarations(program: Program) -> object:
    return (
        program.package,
        program.imports,
        program.static_imports,
        [each for each in program.classes if not each.local],
    )


def _couplings(node: int, used: Uses, names: list[str]) -> tuple[frozenset[str], list[Access]]:
    targets = frozenset(names[target] for target in used.lines if target is not None and target != node)
    return targets, [(line, names[target], member, call) for line, target, member, call in used.accesses]


def _links(uses: Mapping[int, Uses], owners: list[Unit]) -> list[Link]:
    lines: dict[tuple[str, str], set[int]] = defaultdict(set)
    paths, runtime, inherited = {}, set(), set()
    for node, used in uses.items():
        source = owners[node]
        for is_use, table in ((True, used.lines), (False, used.permitted)):
            for target, where in table.items():
                if target is not None and owners[target] is not source:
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
