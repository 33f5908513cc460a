"""What only a class's text shows. Costly, so computed when something reads it."""

from msgspec import Struct

from paydown.core.facts import ClassFacts
from paydown.engine.extraction import extract_file
from paydown.languages import SUFFIXES, load_language, suffix_of
from paydown.metrics.conceptual import c3
from paydown.metrics.readability import readability
from paydown.metrics.structure import concrete_methods
from paydown.parsing.flow import method_bodies
from paydown.parsing.syntax import decode_source, deep_recursion
from paydown.refactoring.extract_method import SHORTEST_METHOD, Extraction, find_extraction


class ClassText(Struct, frozen=True, array_like=True, gc=False):
    c3: float | None
    readability: float
    extractions: dict[int, Extraction]
    """By the line of their method."""


ClassKey = tuple[str, int]
"""A class's name within its file, and its line."""


def read_class_texts(path: str, content: bytes) -> dict[ClassKey, ClassText]:
    source, classes = decode_source(content), extract_file(path, content).classes
    lines = source.split("\n")
    long = {
        method.line: method for each in classes for method in each.methods if method.loc >= SHORTEST_METHOD
    }
    with deep_recursion():
        bodies = (
            method_bodies(load_language(SUFFIXES[suffix_of(path)]).flow(suffix_of(path)), source, long)
            if long
            else {}
        )
        extractions = {
            line: found for line, body in bodies.items() if (found := find_extraction(long[line], body))
        }
    return {
        (facts.name, facts.line): ClassText(
            c3(["\n".join(lines[method.line - 1 : method.end_line]) for method in concrete_methods(facts)]),
            readability(_own_lines(facts, lines)),
            {method.line: extractions[method.line] for method in facts.methods if method.line in extractions},
        )
        for facts in classes
    }


def _own_lines(facts: ClassFacts, lines: list[str]) -> list[str]:
    parts = facts.methods if facts.kind == "module" and facts.methods else [facts]
    return [line for part in parts for line in lines[part.line - 1 : part.end_line]]
