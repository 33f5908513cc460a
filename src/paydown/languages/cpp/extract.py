"""Turns one C or C++ file into facts."""

import re

import msgspec
import tree_sitter_c
import tree_sitter_cpp
from tree_sitter import Language, Node, Parser

from paydown.core.facts import FileFacts
from paydown.languages.cpp.preprocess import preprocess
from paydown.languages.cpp.program import Program
from paydown.languages.cpp.walk import Walk
from paydown.parsing.generated import has_generator_notice
from paydown.parsing.syntax import count_code_lines, first_line, last_line

_C, _CPP = Language(tree_sitter_c.language()), Language(tree_sitter_cpp.language())
_HEADER = re.compile(r"(?:\s+|//[^\n]*|/\*.*?\*/|#[^\n]*)*+", re.DOTALL)
_DIRECTIVE = re.compile(r"\n[ \t]*#[^\n]*")
_NAME = re.compile(r"[A-Za-z_]\w*")
_TEST = re.compile(
    r"\n[ \t]*+(?:TEST(?:_[A-Z]+)*|BOOST_AUTO_TEST_CASE|BENCHMARK)\s*\(|m(?<!\wm)ain\s*\(|LLVMFuzzerTestOneInput"
)
_WORTH_A_DIAGNOSTIC = 0.2


def grammar_for(suffix: str) -> Language:
    """A .h file may be either language, and C++'s grammar reads nearly all of C."""
    return _C if suffix == ".c" else _CPP


def extract(source: str, suffix: str) -> FileFacts:
    prepared, header = preprocess(source), _HEADER.match(source)
    content = prepared.code.encode()
    root, walk = Parser(grammar_for(suffix)).parse(content).root_node, Walk(content)
    walk.visit(root)
    for line, directive in prepared.directives.items():
        for name in _NAME.findall(directive):
            walk.mentions[0].lines[name].add(line)
    loc = count_code_lines(prepared.is_code, walk.classes)
    for facts in walk.classes[1:]:  # add the methods that are defined outside their class
        outside = sum(
            method.loc for method in facts.methods if not facts.line <= method.line < facts.end_line
        )
        facts.loc, facts.whole_loc = facts.loc + outside, facts.whole_loc + outside
        facts.end_line = max([facts.end_line, *(method.end_line for method in facts.methods)])
        walk.classes[0].loc = walk.classes[0].whole_loc = max(0, walk.classes[0].loc - outside)
    unparsed = sum(prepared.is_code[line - 1] for line in _unparsed_lines(root))
    program = Program(prepared.includes, walk.declared | prepared.macros, walk.members, walk.mentions)
    return FileFacts(
        loc=loc,
        classes=walk.classes,
        generated=has_generator_notice(_DIRECTIVE.sub("", header[0]) if header else ""),
        has_tests=_TEST.search("\n" + prepared.code) is not None,
        problem=f"{unparsed} of {loc} code lines did not parse; the rest was analysed"
        if unparsed > _WORTH_A_DIAGNOSTIC * loc
        else None,
        program=msgspec.msgpack.encode(program),
        unparsed=unparsed,
    )


def _unparsed_lines(node: Node) -> set[int]:
    """Macros cause small errors everywhere, so only the tokens that fit nowhere count."""
    lines = (
        {first_line(node)}
        if node.is_missing or (node.is_error and first_line(node) == last_line(node))
        else set()
    )
    for child in node.children:
        if child.has_error:
            lines |= _unparsed_lines(child)
        elif node.is_error and not child.child_count:
            lines.add(first_line(child))
    return lines
