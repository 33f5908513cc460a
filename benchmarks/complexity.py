"""Compares each function's cyclomatic complexity with lizard's.

    python benchmarks/complexity.py DIR...

lizard lists a nested function apart, where Paydown counts it towards the one around it; so those are added up.
"""

import sys
from pathlib import Path

import lizard

from paydown.engine.project import Project
from paydown.languages import language_name

print("| Project | Functions | Found by both | Equal |\n|---|--:|--:|--:|")
for folder in map(Path, sys.argv[1:]):
    total = matched = equal = 0
    for path, facts in Project(folder, history=False).code.files.items():
        if language_name(path) not in ("cpp", "typescript"):
            continue
        theirs = lizard.analyze_file(str(folder / path)).function_list
        for method in (
            method for declared in facts.classes for method in declared.methods if method.role != "abstract"
        ):
            inside = [
                each
                for each in theirs
                if method.line - 1 <= each.start_line
                and each.end_line <= method.end_line
                and each.end_line >= method.line
            ]
            total += 1
            if any(each.end_line == method.end_line and each.start_line <= method.line for each in inside):
                matched += 1
                equal += method.complexity == 1 + sum(each.cyclomatic_complexity - 1 for each in inside)
    print(f"| {folder.name} | {total} | {matched} | {equal / matched:.1%} |")
