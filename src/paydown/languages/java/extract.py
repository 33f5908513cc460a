"""Turns one Java file into facts."""

import re
from functools import partial

import msgspec
from tree_sitter import Node, Parser

from paydown.core.facts import FileFacts
from paydown.languages.java import classes, expressions, signatures, statements
from paydown.languages.java.program import Program
from paydown.languages.java.walk import GRAMMAR, Walk
from paydown.parsing.generated import has_generator_notice
from paydown.parsing.syntax import count_code_lines, first_line, syntax_problem, text

_HANDLERS = expressions.HANDLERS | statements.HANDLERS | classes.HANDLERS
_COMMENT_OR_LITERAL = re.compile(
    r'''//[^\n]*+
      | /\*[^*]*+(?:\*(?!/)[^*]*+)*+(?:\*/)?
      | """(?:[^"\\]++|\\.|"(?!""))*+(?:""")?
      | "[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"?
      | '(?:[^'\\\n]++|\\.)*+'?''',
    re.VERBOSE | re.DOTALL,
)
_IMPORT = re.compile(r"import(?<![\w$.]import)\s([\w$.*\s]{1,1000}+);")
_LITERAL = r"""(?:""(?:\s*+\+\s*+"")*+|'c'|(?:\((?:byte|char|short)\)\s*+)?-?\d[\w.]*+)"""
_ROW = rf"\{{(?:\s*+{_LITERAL}\s*+,?)*+\s*+\}}"
# Only in an array's initialiser can a literal follow a brace, or a row follow a comma.
_LITERAL_TABLE = re.compile(rf"\{{(?:\s*+(?:{_LITERAL}|{_ROW})\s*+,){{4,}}+|,(?:\s*+{_ROW}\s*+,)++")
_TEST_FRAMEWORKS = ("org.junit.", "junit.framework.", "org.testng.", "org.openjdk.jmh.")
_TEST_MARK = re.compile(
    r"@(?:\w+\.)*(?:Test|ParameterizedTest|Benchmark)\b|\bextends\s+(?:junit\.framework\.)?TestCase\b"
)
_IMPLICIT_MEMBERS = ("method_declaration", "local_variable_declaration", "field_declaration")


def extract(source: str, suffix: str = ".java") -> FileFacts:
    lines = list(map(str.strip, _COMMENT_OR_LITERAL.sub(_blank, source).split("\n")))
    program, code = Program(), "\n".join(lines)  # indentation is a third of what the lexer would read
    content = _LITERAL_TABLE.sub(_empty_table, _IMPORT.sub(partial(_take_import, program), code)).encode()
    root = Parser(GRAMMAR).parse(content).root_node
    walk = Walk(_HANDLERS, content)
    items = _top_level(root)
    for node in items:
        if node.type == "package_declaration":
            program.package = "".join(text(node.named_children[-1]).split())
    types = [node for node in items if node.type in classes.KINDS]
    if not root.has_error and any(node.type == "method_declaration" for node in items):
        classes.implicit_class(
            walk, [node for node in items if node in types or node.type in _IMPLICIT_MEMBERS]
        )
    else:
        for node in types:
            classes.named_class(walk, node)
    program.classes, program.steps = walk.declarations, msgspec.msgpack.encode(walk.steps)
    imported = program.imports + program.static_imports
    return FileFacts(
        loc=count_code_lines(map(bool, lines), walk.classes),
        classes=walk.classes,
        namespace=program.package,
        generated=_is_generated(source, types),
        has_tests=any(name.startswith(_TEST_FRAMEWORKS) for name in imported)
        and bool(_TEST_MARK.search(code)),
        problem=syntax_problem(root),
        program=msgspec.msgpack.encode(program),
    )


def _blank(match: re.Match[str]) -> str:
    """Without comments the parse is faster, and a node's children sit at fixed positions."""
    found = match[0]
    if found[0] == "/":
        return "\n" * found.count("\n") or " "
    if found.startswith('"""'):
        return '""' + '\n+""' * found.count("\n")  # a text block's lines stay code lines
    return '""' if found[0] == '"' else "'c'"


def _empty_table(match: re.Match[str]) -> str:
    """An array's literals use no class, and some files have millions."""
    return match[0][0] + "\n" * match[0].count("\n")


def _top_level(root: Node) -> list[Node]:
    """Declarations that a syntax error swallowed are still declarations."""
    items = []
    for node in root.named_children:
        items += _top_level(node) if node.type == "ERROR" else [node]
    return items


def _take_import(program: Program, match: re.Match[str]) -> str:
    """Imports are a fifth of a typical file's tokens, and need no parser."""
    words = match[1].split()
    if words[:1] == ["static"]:
        program.static_imports.append("".join(words[1:]))
    elif words[:1] == ["module"]:
        program.imports.append("*")
    else:
        program.imports.append("".join(words))
    return "\n" * match[0].count("\n")


def _is_generated(source: str, types: list[Node]) -> bool:
    if not types:
        return False
    # Lombok's annotation of that name only hides hand-written code from coverage tools.
    if "@Generated" in signatures.modifiers(types[0]) and "lombok.Generated" not in source:
        return True
    return has_generator_notice("\n".join(source.split("\n", first_line(types[0]))[:-1]))
