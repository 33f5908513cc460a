"""Feeds Paydown truncated and mutated sources, settings, feedback and models, under caps on memory and time.

    python benchmarks/mutations.py --count 10000 PROJECT...

It prints each input that gave a traceback, a hang or a dead process, and then fails. It needs Linux.
"""

import argparse
import contextlib
import io
import multiprocessing
import os
import random
import re
import resource
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from paydown.cli.main import main as paydown
from paydown.engine.extraction import READER_FAILED
from paydown.engine.project import Project
from paydown.languages import language_name

MEMORY_BYTES, SECONDS, BATCH = 2 << 30, 60, 50
STORED = Path(__file__).parents[1] / "tests" / "stored"
SETTINGS = (
    b'exclude = ["examples/", "*.gen.py"]\ninclude_tests = false\nindex = "default"\natdi_budget = 50\n'
)
TSCONFIG = b'{"extends": "./base", "compilerOptions": {"baseUrl": ".", "paths": {"@/*": ["src/*"]}}}'
PACKAGE = b'{"name": "lib", "main": "a.ts", "workspaces": ["x/*"], "exports": {".": {"import": "./a.ts"}}}'
DATABASE = b'[{"directory": ".", "file": "a.c", "command": "cc -I. -c a.c", "arguments": ["cc", "-I", "x"]}]'
PIECES = [
    *(bytes([each]) for each in b"(){}[]<>.,;:\"'`@#\\/*=\n\t\x0c\x00\xff-"),
    *b'class new import def static -> => :: ... /* """ ${ #if #else #endif null 1e999 -1 0 true'.split(),
]
TOKEN = re.compile(rb'"[^"\n]*"|[\w.]+')
PROJECT = {
    "shop/cart.py": "from shop.price import price\n\ndef total(x):\n" + "    if x: x = price()\n" * 60,
    "shop/price.py": "from shop import cart\n\ndef price():\n    return cart.total()\n",
    "a.ts": "import '@/b'; import 'lib'; import './c';",
    "a.c": '#include "b.h"\n',
}


def mutate(content, chance):
    for _ in range(chance.randint(1, 6)):
        at, length = chance.randint(0, len(content)), chance.choice((1, 3, 20, 200))
        head, part, tail = content[:at], content[at : at + length], content[at + length :]
        token = TOKEN.search(content, at)
        content = chance.choice(
            (
                head,
                head + tail,
                head + chance.choice(PIECES) + part + tail,
                head + chance.choice(PIECES) * chance.choice((2, 50, 3000)) + part + tail,
                head + part * chance.choice((2, 100)) + tail,
                head + tail + part,
                *[
                    content[: token.start()] + chance.choice(PIECES) + content[token.end() :]
                    if token
                    else content
                ]
                * 3,
            )
        )
    return content


def source_batch(sources, chance):
    language = chance.choice(sorted(sources))
    files = {
        f"p{n % 5}/{n}/{file.name}": mutate(file.read_bytes(), chance)
        for n, file in enumerate(chance.choices(sources[language], k=BATCH))
    }
    return [(files, [["analyze", "--format", "html"], ["metrics"], ["plan", "--time-limit", "1"]])]


def stored_batch(chance):
    originals = {
        "paydown.toml": SETTINGS,
        "pyproject.toml": b"[tool.paydown]\n" + SETTINGS,
        "tsconfig.json": TSCONFIG,
        "package.json": PACKAGE,
        "compile_commands.json": DATABASE,
        ".paydown/feedback/a.jsonl": (STORED / "format-1.jsonl").read_bytes(),
        ".paydown/models.json": (STORED / "models-format-1.json").read_bytes(),
    }
    project = {name: text.encode() for name, text in PROJECT.items()}
    learning = [["accept"], ["train"], ["rate", "--export", "out.csv"], ["rate"], ["compare", "--labels"]]
    return [
        (project | {name: mutate(originals[name], chance)}, [["analyze"], *(learning if "/" in name else ())])
        for name in chance.choices(list(originals), k=BATCH)
    ]


def attempt(cases, folder):
    """In a process of its own. On failure, the folder still holds the input."""
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    for files, commands in cases:
        shutil.rmtree(folder, ignore_errors=True)
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        os.chdir(folder)
        for words in commands:
            signal.alarm(SECONDS)
            with (
                contextlib.redirect_stdout(io.StringIO()),
                contextlib.redirect_stderr(io.StringIO()) as messages,
            ):
                status = paydown([*words, "--jobs", "1", "--no-history"])
            if status not in (0, 2) or any(
                fault in messages.getvalue() for fault in ("out of memory", READER_FAILED)
            ):
                sys.exit(f"{words}: {messages.getvalue()}")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("projects", type=Path, nargs="+")
    parser.add_argument(
        "--count", type=int, default=10_000, help="sources; a fifth as many other files are added"
    )
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    sources = {}
    for folder in arguments.projects:
        for path in Project(folder, jobs=1).selection.all_paths:
            sources.setdefault(language_name(path), []).append(folder.resolve() / path)
    scratch, chance, tally, slowest = Path(tempfile.mkdtemp()), random.Random(arguments.seed), Counter(), 0.0
    os.environ |= {"PAYDOWN_CACHE_DIR": str(scratch / "cache"), "OPENBLAS_NUM_THREADS": "1"}
    kinds = ["sources"] * (arguments.count // BATCH) + ["other files"] * (arguments.count // BATCH // 5)
    for number, kind in enumerate(kinds):
        cases = source_batch(sources, chance) if kind == "sources" else stored_batch(chance)
        process = multiprocessing.get_context("fork").Process(
            target=attempt, args=(cases, scratch / str(number))
        )
        began = time.perf_counter()
        process.start()
        process.join()
        slowest = max(slowest, time.perf_counter() - began)
        tally[kind] += BATCH
        if process.exitcode:
            tally["failed batches"] += 1
            print(f"Status {process.exitcode} on {scratch / str(number)}", flush=True)
        else:
            shutil.rmtree(scratch / str(number))
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1000
    print(f"{dict(tally)}; the slowest batch of {BATCH} took {slowest:.1f} s, and the largest {peak:.0f} MB")
    if tally["failed batches"]:
        sys.exit(1)
    shutil.rmtree(scratch)


if __name__ == "__main__":
    main()
