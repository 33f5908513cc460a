"""Compares NC, NCOM and OWN of sampled files with `git log --follow`, and names the rule behind each difference.

python benchmarks/history_agreement.py REPOSITORY...
"""

import argparse
import random
from collections import Counter
from pathlib import Path

from backtest import git

from paydown.engine.project import Project
from paydown.history.authors import number_authors
from paydown.history.log import read_headers
from paydown.metrics.process import process_metrics


def follow(repository, path):
    """Each commit's id, author and status letter, newest first."""
    log = git(
        repository,
        "log",
        "--follow",
        "--no-merges",
        "--name-status",
        "--format=%x00%H%x01%aN%x01%aE%x01",
        "--",
        path,
    )
    return [
        (commit, (name, address), rest.strip()[:1])
        for entry in log.split("\0")[1:]
        for commit, name, address, rest in [entry.split("\1")]
    ]


def figures(authors):
    counts = Counter(authors)
    return counts.total(), len(counts), max(counts.values()) / counts.total() if counts else None


def verdict(repository, path, history, measured, people):
    log = follow(repository, path)
    ours = measured.NC, measured.NCOM, measured.OWN
    if ours == figures(author for _, author, _ in log):
        return "equal"
    if ours == figures(people[author] for _, author, _ in log if author in people):
        return "bots left out, or one person's addresses joined"
    mine = {history.commits[touch.commit].id for touch in history.files[path].touches}
    theirs = {commit for commit, author, _ in log if author in people}
    # git also lists the past of a file that this one was copied from, and a new file under a name that it left.
    oldest = max((index for index, (commit, _, _) in enumerate(log) if commit in mine), default=0)
    copied = next((index for index, (_, _, status) in enumerate(log) if status == "C"), len(log))
    foreign = {
        commit
        for index, (commit, _, status) in enumerate(log)
        if status == "A" or index > oldest or index >= copied
    }
    if not theirs - mine <= foreign:
        return "unexplained"
    # --follow keeps one name at a time, so it misses edits under the other name on a parallel branch.
    names = history.files[path].paths
    if not mine - theirs <= set(
        git(repository, "log", "--full-history", "--format=%H", "--", *names).split()
    ):
        return "unexplained"
    return " and ".join(
        ["copies and namesakes are other files"] * bool(theirs - mine)
        + ["all of a file's names count"] * bool(mine - theirs)
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=50)
    parser.add_argument("repositories", type=Path, nargs="+")
    arguments = parser.parse_args()
    for repository in arguments.repositories:
        project = Project(repository)
        people = number_authors((header.name, header.address) for header in read_headers(project.origin))
        measured = process_metrics(project.history)
        sample = random.Random(0).sample(sorted(measured), min(arguments.files, len(measured)))
        verdicts = {
            path: verdict(repository, path, project.history, measured[path], people) for path in sample
        }
        print(repository.name, dict(Counter(verdicts.values()).most_common()))
        for path in (path for path, found in verdicts.items() if found == "unexplained"):
            print("   ", path, measured[path].NC, "against", len(follow(repository, path)))


if __name__ == "__main__":
    main()
