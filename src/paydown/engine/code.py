"""From a tree of files to units, links and classes, across all languages."""

from collections import Counter
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from paydown.core.errors import NothingToAnalyseError
from paydown.core.facts import Exclusion, FileFacts, Link, Linked, LinkedClass, Unit, encode_accesses
from paydown.core.result import Diagnostic
from paydown.core.settings import Settings
from paydown.engine.extraction import extract_file
from paydown.engine.per_file import PerFile
from paydown.engine.selection import Selection, in_force
from paydown.languages import SUFFIXES, load_language
from paydown.parsing.language import ParsedFiles
from paydown.parsing.syntax import deep_recursion
from paydown.sources.tree import SourceTree


@dataclass(frozen=True)
class Code:
    files: dict[str, FileFacts]
    """The analysed files."""
    units: tuple[Unit, ...]
    links: tuple[Link, ...]
    classes: tuple[LinkedClass, ...]
    left_out: dict[Exclusion, int]
    unsupported: dict[str, int]
    diagnostics: list[Diagnostic]


def read_code(tree: SourceTree, selection: Selection, settings: Settings, per_file: PerFile) -> Code:
    facts, unreadable = per_file.compute(extract_file, FileFacts, tree, selection.all_paths)
    facts |= {path: FileFacts(problem=f"not analysed: {error}") for path, error in unreadable.items()}
    left_out = selection.left_out | in_force(
        {path: "generated" for path in facts if facts[path].generated}, settings
    )
    languages: dict[str, Linked] = {}
    recall = partial(per_file.recall, extract_file, FileFacts)
    for name, paths in selection.paths.items():
        language = load_language(name)
        readable = {path: facts[path] for path in paths if facts[path].program}
        parsed = partial(
            ParsedFiles, tree, readable, cache=per_file.cache, workers=per_file.workers, recall=recall
        )
        with deep_recursion():
            candidates = parsed([path for path in readable if path not in left_out])
            left_out |= in_force(language.classify_files(candidates), settings)
            if analysed := [path for path in readable if path not in left_out]:
                languages[name] = _apart_from(languages, language.link(parsed(analysed)), name)
    kept = {path: found for path, found in sorted(facts.items()) if path not in left_out}
    code = Code(
        files={path: found for path, found in kept.items() if found.program},
        units=tuple(unit for linked in languages.values() for unit in linked.units),
        links=tuple(link for linked in languages.values() for link in linked.links),
        classes=tuple(declared for linked in languages.values() for declared in linked.classes),
        left_out=dict(sorted(Counter(left_out.values()).items())),
        unsupported=selection.unsupported,
        diagnostics=[Diagnostic(path, found.problem) for path, found in kept.items() if found.problem],
    )
    if not code.units:
        raise NothingToAnalyseError(_nothing_to_analyse(tree, code))
    return code


def _apart_from(others: dict[str, Linked], linked: Linked, language: str) -> Linked:
    """A name that another language has taken gains `@` and this language."""
    taken = {
        name for other in others.values() for unit in other.units for name in (unit.name, unit.component)
    }
    taken |= {declared.name for other in others.values() for declared in other.classes}
    names = {name for unit in linked.units for name in (unit.name, unit.component)}
    if not taken or taken.isdisjoint(names | {declared.name for declared in linked.classes}):
        return linked

    def own(name: str) -> str:
        return f"{name}@{language}" if name in taken else name

    return Linked(
        [replace(unit, name=own(unit.name), component=own(unit.component)) for unit in linked.units],
        [replace(link, source=own(link.source), target=own(link.target)) for link in linked.links],
        [
            replace(
                declared,
                name=own(declared.name),
                unit=own(declared.unit),
                uses=frozenset(map(own, declared.uses)),
                encoded_accesses=encode_accesses(
                    [(line, own(target), member, call) for line, target, member, call in declared.accesses()]
                ),
            )
            for declared in linked.classes
        ],
    )


def _nothing_to_analyse(tree: SourceTree, code: Code) -> str:
    message = f"No source code to analyse in {tree.root}: looked for {', '.join('*' + suffix for suffix in SUFFIXES)}."
    if code.left_out:
        message += " Left out: " + ", ".join(f"{count} {rule}" for rule, count in code.left_out.items())
        message += "; see --include-tests and --exclude."
    if code.unsupported:
        message += f" Not supported: {', '.join(code.unsupported)}."
    if code.diagnostics:
        message += f" {code.diagnostics[0].path}: {code.diagnostics[0].message}."
    return message
