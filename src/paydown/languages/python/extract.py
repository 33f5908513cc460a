"""Turns one Python file into facts."""

import msgspec
from tree_sitter import Node, Parser

from paydown.core.facts import ClassFacts, FileFacts
from paydown.languages.python import definitions, expressions, statements
from paydown.languages.python.program import GLOBAL, Program, Reference
from paydown.languages.python.walk import GRAMMAR, Mention, Scope, Walk
from paydown.parsing.generated import has_generator_notice
from paydown.parsing.syntax import count_code_lines, first_line, last_line, syntax_problem, text

_HANDLERS = expressions.HANDLERS | statements.HANDLERS | definitions.HANDLERS
_TEST_FRAMEWORKS = ("pytest", "unittest", "nose", "django.test", "twisted.trial", "absl.testing")


def extract(source: str, suffix: str = ".py") -> FileFacts:
    content = source.encode()
    root = Parser(GRAMMAR).parse(content).root_node
    lines = source.split("\n")
    walk = Walk(_HANDLERS, ClassFacts("", "module", 1, len(lines)), content)
    walk.visit(root)
    definitions.finish_class(walk.classes[0])
    is_code = [line.lstrip()[:1] not in ("", "#") for line in lines]
    for docstring in walk.docstrings:
        first, last = first_line(docstring), last_line(docstring)
        first += bool(
            lines[first - 1].encode()[: docstring.start_point[1]].strip()
        )  # code shares its first line
        is_code[first - 1 : last] = [False] * (last - first + 1)
    return FileFacts(
        loc=count_code_lines(is_code, walk.classes),
        classes=walk.classes,
        generated=has_generator_notice(_header(root)),
        has_tests=_has_tests(walk, source),
        problem=syntax_problem(root),
        program=msgspec.msgpack.encode(_program(walk)),
    )


def _program(walk: Walk) -> Program:
    scope = walk.module_scope
    names = dict.fromkeys(sorted(scope.bound), GLOBAL)
    names |= {name: bindings[0][0] for name, bindings in scope.imported.items() if len(bindings[0][1]) == 1}
    defined, scope.bound = scope.bound, set()
    free = walk.close_scope(Scope())
    # Of the names that no import binds, only this file's classes and those a star may bring in matter.
    classes = {declared.name for declared in walk.classes}
    starred = any(imported.name == "*" for imported in walk.imports)
    references = [_reference(index, spelled, mention) for index, spelled, mention in walk.resolved]
    references += [
        _reference(GLOBAL, 0, mention)
        for mention in free
        if mention[0][0] in classes or (starred and mention[0][0] not in defined)
    ]
    return Program(walk.imports, references, names)


def _reference(binding: int, spelling: int, mention: Mention) -> Reference:
    parts, node, usage, owner, spelled = mention
    return Reference(binding, parts[spelling:], first_line(node), usage, owner, spelled)


def _header(root: Node) -> str:
    """The leading comments, and the docstring's first paragraph: later ones may describe a generator."""
    found = []
    for child in root.named_children:
        if child.type != "comment":
            if child.type == "expression_statement" and child.children[0].type == "string":
                found.append(text(child).strip("\"'\n").partition("\n\n")[0])
            break
        found.append(text(child))
    return "\n".join(found)


def _has_tests(walk: Walk, source: str) -> bool:
    if any(imported.dotted.startswith(_TEST_FRAMEWORKS) for imported in walk.imports):
        return True
    tests = [
        declared for declared in walk.classes for method in declared.methods if method.name.startswith("test")
    ]
    return bool(tests) and ("assert" in source or any("Test" in declared.name for declared in tests))
