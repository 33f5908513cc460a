"""Times Paydown beside PMD, pyscn, lizard or dependency-cruiser, in turns, on the same files.

    python benchmarks/speed.py --pmd-rules pmd-design.xml --java JENKINS --python DJANGO

The peers must be on PATH. Memory is the peak proportional set size of the whole process tree
(Linux), measured in a run of its own.
"""

import argparse
import asyncio
import contextlib
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
from mcp import Client, StdioServerParameters

from paydown.core.workers import available_cores
from paydown.engine.project import Project
from paydown.languages import language_name


def start(command, scratch):
    environment = os.environ | {"PAYDOWN_CACHE_DIR": str(scratch / "cache")}
    with (scratch / "output").open("w") as output:
        return subprocess.Popen(
            command, cwd=scratch, env=environment, stdout=output, stderr=subprocess.DEVNULL
        )


def seconds(command, scratch):
    began = time.perf_counter()
    status, elapsed = start(command, scratch).wait(), time.perf_counter() - began
    # PMD's status is not 0 when it has findings, or could not resolve one file's types.
    if status and not ("pmd" in command and (scratch / "output").read_text().count("\n") > 1):
        sys.exit(f"{command} failed with status {status}")
    return elapsed


def megabytes(command, scratch):
    process, peak = start(command, scratch), 0
    while process.poll() is None:
        with contextlib.suppress(psutil.Error):
            root = psutil.Process(process.pid)
            peak = max(
                peak, sum(part.memory_full_info().pss for part in (root, *root.children(recursive=True)))
            )
        time.sleep(0.02)
    return peak / 1e6


def compare(label, ours, peer, scratch, runs, cold):
    def prepared(measure, command):
        if cold:
            shutil.rmtree(scratch / "cache", ignore_errors=True)
        return measure(command, scratch)

    memory = [prepared(megabytes, command) for command in (ours, peer)]
    if not cold:  # those runs filled the caches
        memory = [prepared(megabytes, command) for command in (ours, peer)]
    times = [[prepared(seconds, command) for command in (ours, peer)] for _ in range(runs)]
    mine, theirs = (statistics.median(column) for column in zip(*times, strict=True))
    print(
        f"| {label} | {mine:.2f} s, {memory[0]:.0f} MB | {theirs:.2f} s, {memory[1]:.0f} MB "
        f"| {mine / theirs:.2f} |",
        flush=True,
    )


def tracking(folder, pmd, scratch, runs):
    """The gate, a trend and the MCP tools, in a clone that may be edited."""
    clone = scratch / "clone"
    subprocess.run(["git", "clone", "-q", folder, clone], check=True)
    paydown = [sys.executable, "-m", "paydown"]
    shutil.rmtree(scratch / "cache")
    cold = seconds([*paydown, clone], scratch)
    seconds([*paydown, "check", clone], scratch)
    file = clone / max(Project(clone, cache=False).code.units, key=lambda unit: unit.loc).path
    for label, addition in (("a comment", "// {}"), ("a new class", "class Edit{} {{}}")):
        times = []
        for number in range(runs):
            file.write_text(f"{file.read_text('utf-8')}\n{addition.format(number)}\n", "utf-8")
            times.append(
                [
                    seconds(each, scratch)
                    for each in ([*paydown, "check", clone], [*pmd, "--cache", "pmd.cache"])
                ]
            )
        mine, theirs = (statistics.median(column) for column in zip(*times, strict=True))
        print(
            f"| {folder.name}, check of {label}, beside PMD | {mine:.2f} s | {theirs:.2f} s | {mine / theirs:.2f} |"
        )
    plain, page = (seconds([*paydown, clone, "--format", kind], scratch) for kind in ("text", "html"))
    size = (scratch / "output").stat().st_size / 1e6
    print(f"| {folder.name}, HTML after a text report | {page:.2f} s, {size:.1f} MB | {plain:.2f} s | |")
    trend = seconds([*paydown, "trend", clone, "--last", "19"], scratch)
    print(f"| {folder.name}, trend of 20, beside cold | {trend:.1f} s | {cold:.2f} s | {trend / cold:.1f} |")
    for tool, wait in asyncio.run(tool_times(clone, scratch, file.relative_to(clone).as_posix())).items():
        print(f"| {folder.name}, MCP {tool}, unchanged | {wait:.2f} s | | |")


async def tool_times(clone, scratch, path):
    environment = os.environ | {"PAYDOWN_CACHE_DIR": str(scratch / "cache")}
    server = StdioServerParameters(
        command=sys.executable, args=["-m", "paydown", "mcp", str(clone)], env=environment
    )
    calls = {
        "top_debt": {},
        "file_debt": {"path": path},
        "explain": {"finding": path},
        "plan": {},
        "check": {},
    }
    times = {}
    async with Client(server) as client:
        for tool, arguments in calls.items():
            waits = []
            for _ in range(4):
                began = time.perf_counter()
                if (result := await client.call_tool(tool, arguments)).is_error:
                    sys.exit(result.content[0].text)
                waits.append(time.perf_counter() - began)
            times[tool] = statistics.median(waits[1:])
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--java", type=Path, action="append", default=[])
    parser.add_argument("--python", type=Path, action="append", default=[])
    parser.add_argument("--cpp", type=Path, action="append", default=[])
    parser.add_argument("--typescript", type=Path, action="append", default=[])
    parser.add_argument("--pmd-rules", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    if arguments.java and not arguments.pmd_rules:
        parser.error("--java needs --pmd-rules")
    print("| Work | Paydown | Peer | Time ratio |\n|---|---|---|--:|")
    for folder in (path.resolve() for path in arguments.java + arguments.python):
        with tempfile.TemporaryDirectory() as name:
            scratch, ours = Path(name), [sys.executable, "-m", "paydown", str(folder)]
            files = [str(folder / path) for path in Project(folder, cache=False).code.files]
            if folder in (path.resolve() for path in arguments.java):
                (scratch / "files").write_text("\n".join(path for path in files if path.endswith(".java")))
                pmd = [
                    "bash",
                    "pmd",
                    "check",
                    "--file-list",
                    "files",
                    "-R",
                    str(arguments.pmd_rules.resolve()),
                ]
                pmd += ["-t", str(available_cores()), "--no-progress", "-f", "csv"]
                cases = [
                    ("cold, no history", [*ours, "--no-history"], [*pmd, "--no-cache"], True),
                    ("cold", ours, [*pmd, "--no-cache"], True),
                    ("unchanged", ours, [*pmd, "--cache", "pmd.cache"], False),
                ]
            else:
                pyscn = [
                    "pyscn",
                    "analyze",
                    "--json",
                    "--no-open",
                    "--select",
                    "deps,complexity,cbo,lcom",
                    str(folder),
                ]
                cases = [("cold, no history", [*ours, "--no-history"], pyscn, True)]
            for label, command, peer, cold in cases:
                compare(
                    f"{folder.name}, {label}, beside {'pyscn' if 'pyscn' in peer else 'PMD'}",
                    command,
                    peer,
                    scratch,
                    arguments.runs,
                    cold,
                )
            if "pmd" in cases[0][2]:
                tracking(folder, pmd, scratch, arguments.runs)
    peers = [(folder, "cpp", ["lizard", "-i", "-1"]) for folder in arguments.cpp]
    cruiser = ["depcruise", "--no-config", "--ts-pre-compilation-deps", "-T", "json"]
    peers += [(folder, "typescript", cruiser) for folder in arguments.typescript]
    for folder, language, peer in peers:
        with tempfile.TemporaryDirectory() as name:
            paths = [
                path for path in Project(folder, cache=False).code.files if language_name(path) == language
            ]
            files = [os.path.relpath(folder / path, name) for path in paths]
            ours = [sys.executable, "-m", "paydown", str(folder.resolve()), "--no-history"]
            label = f"{folder.name}, cold, no history, beside {peer[0]}"
            compare(label, ours, peer + files, Path(name), arguments.runs, cold=True)


if __name__ == "__main__":
    main()
