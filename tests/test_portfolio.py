import csv
import io
import json
import os
import signal
import socket
import subprocess
import sys

import pytest
from support import CYCLE, Repository, long_function

from paydown.core.errors import PaydownError
from paydown.portfolio.cluster import connect, run_jobs
from paydown.portfolio.figure import render_figure
from paydown.portfolio.listing import read_jobs
from paydown.portfolio.model import Job, Row, without_credentials
from paydown.portfolio.table import render_csv, render_text
from paydown.portfolio.task import run_job

URL = "https://example.com/team/shop.git"


def portfolio(folder, *words):
    command = [sys.executable, "-P", "-m", "paydown", "portfolio", *map(str, words)]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120)


def test_rows_equal_analyze_and_a_failure_is_one_row(repo, tmp_path):
    first = repo.commit(CYCLE)
    repo.commit({"shop/cart.py": "X = 1\n", "paydown.toml": "exclude = ['extra.py']", "extra.py": "Y = 2\n"})
    # A worker that imported from the current folder would run this.
    (tmp_path / "socket.py").write_text("open('ran', 'w')")
    (tmp_path / "list.txt").write_text(
        f"project\nproject {first}\n{repo.root.as_uri()}, HEAD, {first}, v9\ngone\n"
    )
    done = portfolio(tmp_path, "list.txt", "--format", "json", "--jobs", 2)
    rows = {(row["repository"], row["revision"]): row for row in json.loads(done.stdout)["rows"]}
    assert done.returncode == 0 and len(rows) == 6 and not (tmp_path / "ran").exists()
    now, then = repo.analyze().summary, repo.analyze(rev=first).summary
    for name, head in (("project", None), (repo.root.as_uri(), "HEAD")):
        assert (rows[name, head]["atdi"], rows[name, head]["files"]) == (0, now.files)
        assert rows[name, first]["atdi"] == then.atdi > 0
        assert rows[name, first]["commit"] == first
    assert "does not exist" in rows["gone", None]["error"]
    assert "Cannot read revision 'v9'" in rows[repo.root.as_uri(), "v9"]["error"]

    again = portfolio(tmp_path, "list.txt", "--format", "json", "--jobs", 1)
    assert again.stdout == done.stdout and again.stderr.count("(as before)") == 2


@pytest.mark.parametrize("as_url", [False, True])
def test_an_earlier_outcome_stands_only_while_nothing_changed(repo, tmp_path, as_url):
    repo.commit(CYCLE)
    job = Job("shop", repo.root.as_uri() if as_url else str(repo.root))
    first = run_job(job, {}, None, tmp_path)
    assert run_job(job, {}, first, tmp_path) is first
    assert repo.run("accept", "shop.cart", "--reason", "by design").status == 0
    repo.commit()
    accepted = run_job(job, {}, first, tmp_path)
    assert first.rows[0].fix_first and accepted.rows[0].fix_first is None
    repo.commit({"shop/cart.py": "X = 1\n"})
    assert run_job(job, {}, accepted, tmp_path).rows[0].atdi == 0
    assert [path.name for path in tmp_path.iterdir()] == ["project"]  # no clone is left


def test_a_killed_worker_changes_no_result(tmp_path):
    jobs = []
    for number in range(8):
        files = {f"shop/part{n}.py": long_function(300, f"{number}, {n}") for n in range(12)}
        jobs.append(Job(f"p{number}", str(Repository(tmp_path / f"p{number}").write(CYCLE | files).root)))
    options, outcomes = {"cache": False, "jobs": 1}, {}
    with connect(None, 2) as client:
        before = set(client.run(os.getpid).values())
        for job, outcome in run_jobs(client, dict.fromkeys(jobs), options, print):
            if not outcomes:
                os.kill(min(before), signal.SIGTERM if os.name == "nt" else signal.SIGKILL)
            outcomes[job] = outcome
        assert min(before) not in client.run(os.getpid).values()
    assert outcomes == {job: run_job(job, options, None, tmp_path) for job in jobs}


def test_an_existing_scheduler_does_the_work(repo):
    from distributed import LocalCluster

    repo.write(CYCLE)
    with LocalCluster(
        n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        done = portfolio(repo.root, ".", "shop", "--scheduler", cluster.scheduler_address, "--format", "csv")
        assert cluster.scheduler.n_tasks == 2
    assert [row["cyclic-dependency"] for row in csv.DictReader(io.StringIO(done.stdout))] == ["1", "1"]


def test_the_local_cluster_listens_on_loopback_only_and_needs_its_keys():
    import psutil

    with connect(None, 1) as client:
        processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
        listening = [
            each for process in processes for each in process.net_connections() if each.status == "LISTEN"
        ]
        assert {each.laddr.ip for each in listening} == {"127.0.0.1"}
        assert all(address.startswith("tls://") for address in (client.scheduler.address, *client.nthreads()))


def test_an_unreachable_url_is_a_row_without_its_password(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        (job,) = read_jobs([f"https://me:secret@127.0.0.1:{closed.getsockname()[1]}/a.git"], ())
        (row,) = run_job(job, {}, None, tmp_path).rows
    assert "Cannot clone it" in row.error and "secret" not in repr(row)


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("https://token@host/a", "https://host/a"),
        ("ssh://me:pass@host/a", "ssh://host/a"),
        ("ssh://git@host/a", "ssh://git@host/a"),
        ("git@host:a.git", "git@host:a.git"),
    ],
)
def test_credentials_are_not_shown(written, shown):
    assert without_credentials(written) == shown


@pytest.mark.parametrize(
    "listing",
    [
        f"my shop\n{URL} v1 v2\n",
        f"\ufeff# Ours\r\n\r\n  my shop  \r\n{URL}\tv1\r\n{URL}\tv2  # the latest\r\nmy shop\r\n",
        f'"my shop",\n{URL},v1,v2\n,,\n',
        f"Our projects\n\nTeam;Repository;Revision\nA;my shop;\n;;\nB;{URL};v1\nB;{URL};v2\n",
        f"URL,commit\nmy shop\n{URL},v1 v2\n",
    ],
)
def test_lists_as_people_write_them(tmp_path, listing):
    (tmp_path / "my shop").mkdir()
    (tmp_path / "list").write_bytes(listing.encode())
    assert read_jobs([str(tmp_path / "list")], ["main"]) == [
        Job("my shop", str(tmp_path / "my shop"), ("main",)),
        Job(URL, URL, ("v1", "v2")),
    ]


def test_an_empty_list_is_an_error(tmp_path):
    (tmp_path / "list").write_text("# nothing yet\n")
    with pytest.raises(PaydownError, match="lists no repository"):
        read_jobs([str(tmp_path / "list")], ())


def test_names_stay_text():
    name = "=<script>\x1b[31m"
    rows = [Row(name, None, None, "java", 1, 1, 1.0, 1.0, fix_first=name), Row(name, None, error=name)]
    assert "<script>" not in render_figure(rows) and "\x1b" not in render_text(rows)
    assert render_csv(rows).count("'=<script>") == 4
