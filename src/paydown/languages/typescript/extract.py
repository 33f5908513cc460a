"""Turns one TypeScript or JavaScript file into facts."""

import re

import msgspec
import tree_sitter_typescript
from tree_sitter import Language, Node, Parser

from paydown.core.facts import FileFacts
from paydown.languages.typescript.program import Program
from paydown.languages.typescript.walk import Walk
from paydown.parsing.file_units import keep_own_members
from paydown.parsing.generated import has_generator_notice
from paydown.parsing.syntax import count_code_lines, syntax_problem

_TYPESCRIPT, _WITH_JSX = (
    Language(tree_sitter_typescript.language_typescript()),
    Language(tree_sitter_typescript.language_tsx()),
)
_HEADER = re.compile(r"(?:\s+|//[^\n]*|/\*.*?\*/|#![^\n]*)*+", re.DOTALL)
_BUNDLE = re.compile(r"^//# sourceMappingURL=|^/\*{6}/ |^var __(?:commonJS|toESM) = ", re.MULTILINE)
_BROWSERIFY = re.compile(
    r"\W*\(function \w?\(\w, ?\w, ?\w\) ?\{\s*function \w\(\w, ?\w\) ?\{\s*if ?\(!\w\[\w\]\)"
)
_BANNER = re.compile(r"/\*!|\bv\d+\.\d+|\b\d+\.\d+\.\d+\b")
_OWNER = re.compile(r"copyright|\(c\)|©|licen[cs]e", re.IGNORECASE)
_TEST_CASE = re.compile(r"\n[ \t]*+(?:describe|it|test)(?:\.\w+)?\(\s*['\"`]")
_MINIFIED_LINE = 250


def grammar_for(suffix: str) -> Language:
    """`<T>x` is a cast in a .ts file, and an element everywhere else."""
    return _TYPESCRIPT if suffix.endswith("ts") else _WITH_JSX


def extract(source: str, suffix: str) -> FileFacts:
    lines, header = source.count("\n") + 1, match[0] if (match := _HEADER.match(source)) else ""
    is_bundle = not suffix.startswith((".ts", ".mts", ".cts")) and (
        len(source) > _MINIFIED_LINE * (lines + 10)
        or _BUNDLE.search(source)
        or _BROWSERIFY.match(source, len(header))
    )
    if is_bundle:  # parsing one would take longer than the whole project
        return FileFacts(generated=True, program=msgspec.msgpack.encode(Program()))
    content = source.encode()
    walk = Walk(content)
    root = Parser(grammar_for(suffix)).parse(content).root_node
    walk.visit(root)
    walk.program.mentions = walk.mentions
    for declared in walk.classes:
        keep_own_members(declared)
    return FileFacts(
        loc=count_code_lines(_code_lines(content, walk.comments), walk.classes),
        classes=walk.classes,
        generated=has_generator_notice(header),
        has_tests=_TEST_CASE.search("\n" + source) is not None,
        released=suffix == ".js" and _is_release(source, header),
        problem=syntax_problem(root),
        program=msgspec.msgpack.encode(walk.program),
    )


def _is_release(source: str, header: str) -> bool:
    """Any two of a version banner, an owner's notice and a wrapper for every module system."""
    return sum(map(bool, (_BANNER.search(header), _OWNER.search(header), "define.amd" in source))) >= 2


def _code_lines(content: bytes, comments: list[Node]) -> list[bool]:
    pieces, position = [], 0
    for comment in sorted(comments, key=lambda comment: comment.start_byte):
        pieces += [content[position : comment.start_byte], b"\n" * (comment.text or b"").count(b"\n")]
        position = comment.end_byte
    return [bool(line.strip()) for line in b"".join([*pieces, content[position:]]).split(b"\n")]
