"""Names Java's units and components, and joins the files' uses into links."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from posixpath import basename

from paydown.core.facts import FileFacts, Link, Linked, LinkedClass, Unit
from paydown.languages.java.class_path import ClassPath
from paydown.languages.java.conventions import build_module
from paydown.languages.java.evaluation import Evaluation, Uses
from paydown.parsing.language import ParsedFiles
from paydown.parsing.naming import member_name, tell_apart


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

    links: list[Link] = []
    classes: list[LinkedClass] = []
    for path, facts in analysed.items():
        uses = Evaluation(loaded[path].program, loaded[path].symbols, loaded[path].scope).run()
        by_node = {first_node[path] + index: uses[index] for index in range(len(facts.classes))}
        for (node, used), declared in zip(by_node.items(), facts.classes, strict=True):
            targets = frozenset(
                names[target] for target in used.lines if target is not None and target != node
            )
            accesses = [(line, names[target], member, call) for line, target, member, call in used.accesses]
            classes.append(LinkedClass(names[node], owners[node].name, path, declared, targets, accesses))
        links += _links(by_node, owners)
    return Linked(list(units.values()), links, classes)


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
