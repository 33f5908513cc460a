"""Faults of the machine end a run cleanly or heal, and leave no process behind."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from support import CYCLE, Repository, long_function

from paydown import Analysis
from paydown.engine.project import Project

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's signals, limits and /dev/full")
PAYDOWN = [sys.executable, "-P", "-m", "paydown"]


def start(repo, *words, **options):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    # A background job hands down an ignored SIGINT.
    options.setdefault("preexec_fn", lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    return subprocess.Popen(
        [*PAYDOWN, *words], cwd=repo.root, text=True, start_new_session=True, **streams | options
    )


def finish(process):
    """Its status and messages, once its whole session is gone."""
    _, errors = process.communicate(timeout=60)
    eventually(lambda: not in_session(process))
    assert "Traceback" not in (errors or "")
    return process.returncode, errors


def in_session(process):
    found = []
    for each in psutil.process_iter():
        with suppress(OSError, psutil.Error):
            if os.getsid(each.pid) == process.pid != each.pid and each.status() != psutil.STATUS_ZOMBIE:
                found.append(each)
    return found


def eventually(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return result


@pytest.fixture
def stalled(repo, tmp_path, monkeypatch):
    """A project whose history takes until a file is removed, so that a fault always finds work under way."""
    repo.commit(CYCLE | {f"m{n}.py": long_function(3000, n) for n in range(4)})
    hold, git = tmp_path / "hold", tmp_path / "bin" / "git"
    hold.touch()
    git.parent.mkdir()
    git.write_text(
        f'#!/bin/sh\ncase "$*" in *diff-tree*) echo $$ $PPID > {hold}.pids\n'
        f'while [ -e {hold} ] && kill -0 $PPID 2> /dev/null; do sleep 0.05; done;; esac\nexec {shutil.which("git")} "$@"\n'
    )
    git.chmod(0o755)
    monkeypatch.setenv("PATH", f"{git.parent}:{os.environ['PATH']}")
    return hold


def git_and_its_worker(hold):
    file = Path(f"{hold}.pids")
    return [int(pid) for pid in eventually(lambda: file.exists() and file.read_text().split())]


@pytest.mark.parametrize(
    ("victim", "number", "status", "message"),
    [
        ("group", signal.SIGINT, 130, ""),
        ("main", signal.SIGINT, 130, ""),
        ("main", signal.SIGTERM, -signal.SIGTERM, ""),
        ("main", signal.SIGKILL, -signal.SIGKILL, ""),
        ("worker", signal.SIGKILL, 2, "A worker process died"),
        ("git", signal.SIGKILL, 2, "git was ended by signal 9"),
    ],
)
def test_signals(repo, stalled, victim, number, status, message):
    process = start(repo, "--jobs", "2")
    git, worker = git_and_its_worker(stalled)
    os.kill({"group": -process.pid, "main": process.pid, "worker": worker, "git": git}[victim], number)
    ended, errors = finish(process)
    assert ended == status and message in errors and bool(message) == bool(errors)
    stalled.unlink()
    assert repo.analyze() == repo.analyze(cache=False) and repo.analyze().summary.commits == 1


@pytest.mark.parametrize("victim", ["group", "main"])
def test_an_interrupted_portfolio_resumes(repo, stalled, tmp_path, victim):
    quick = Repository(tmp_path / "quick").write(CYCLE).root
    words = "portfolio", ".", str(quick), "--jobs", "2"
    process = start(repo, *words)
    assert process.stderr.readline().startswith("[1/2]")
    git_and_its_worker(stalled)
    os.kill(-process.pid if victim == "group" else process.pid, signal.SIGINT)
    assert finish(process)[0] == 130
    stalled.unlink()
    status, errors = finish(start(repo, *words))
    assert status == 0 and errors.count("(as before)") == 1 and f"{quick} (as before)" in errors


@pytest.mark.parametrize(("words", "status"), [((), 0), (("check",), 2)])
def test_a_closed_pipe(repo, words, status):
    repo.commit(CYCLE)
    reader, writer = os.pipe()
    os.close(reader)
    process = start(repo, *words, stdout=writer)
    os.close(writer)
    assert finish(process) == (status, "")


def test_closed_streams(repo):
    command = ["sh", "-c", '"$@" --output report <&- >&- 2>&-', "sh", *PAYDOWN]
    assert subprocess.run(command, cwd=repo.write(CYCLE).root).returncode == 0
    assert "1 cycle" in (repo.root / "report").read_text()


def test_output_to_a_full_disk(repo):
    repo.write(CYCLE)
    with open("/dev/full", "w") as full:
        for process in (start(repo, stdout=full), start(repo, "--output", "/dev/full")):
            status, errors = finish(process)
            assert status == 2 and errors.count("\n") == 1 and "No space left" in errors
        assert finish(start(repo, "nowhere", stderr=full))[0] == 2


def test_a_cache_that_cannot_grow(repo):
    import resource

    repo.commit(CYCLE | {f"m{n}.py": long_function(300, n) for n in range(4)})
    expected = repo.run("--no-cache").out
    process = start(repo, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000)))
    assert process.communicate() == (expected, "")
    assert repo.run().out == expected


def test_a_read_only_cache(repo, monkeypatch):
    repo.commit(CYCLE)
    repo.analyze()
    connect = sqlite3.connect  # file modes would not stop root
    monkeypatch.setattr(sqlite3, "connect", lambda file, **options: connect(f"file:{file}?mode=ro", uri=True))
    repo.commit({"shop/price.py": ""})
    assert repo.analyze() == repo.analyze(cache=False)


@pytest.mark.parametrize("kept", [0.1, 0.5, 0.9])
def test_a_truncated_cache_heals(repo, kept):
    expected, file = repo.write(CYCLE).analyze(), Path(os.environ["PAYDOWN_CACHE_DIR"], "cache.sqlite")
    os.truncate(file, int(file.stat().st_size * kept))
    assert repo.analyze() == repo.analyze() == expected
    project = Project(repo.root)
    assert project.cache.load(project.fingerprint, Analysis) == expected


def test_runs_share_a_cache(repo):
    repo.commit(CYCLE)
    processes = [start(repo, "--format", "json") for _ in range(4)]
    assert {process.communicate() for process in processes} == {
        (repo.run("--format", "json", "--no-cache").out, "")
    }


def test_spawned_workers_import_nothing_from_the_repository(repo, monkeypatch):
    planted = {
        f"{name}.py": "open('ran', 'w')\n" for name in ("socket", "signal", "pickle", "multiprocessing")
    }
    repo.write(planted | {f"m{n}.py": long_function(5000, n) for n in range(2)})
    monkeypatch.chdir(repo.root)
    with ThreadPoolExecutor() as thread:  # with a second thread, workers are spawned as on macOS and Windows
        assert thread.submit(repo.analyze, jobs=2).result().summary.files == 6
    assert not (repo.root / "ran").exists() and "PYTHONSAFEPATH" not in os.environ
