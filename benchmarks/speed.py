"""Times Paydown beside PMD (Java) or pyscn (Python), in turns, on the same files.

    python benchmarks/speed.py --pmd-rules pmd-design.xml --java JENKINS --python DJANGO

`pmd` and `pyscn` must be on PATH. Memory is the peak proportional set size of the whole process tree
(Linux), measured in a run of its own.
"""

import argparse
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

from paydown.engine.project import Project
from paydown.engine.workers import available_cores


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


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--java", type=Path, action="append", default=[])
    parser.add_argument("--python", type=Path, action="append", default=[])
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


if __name__ == "__main__":
    main()
