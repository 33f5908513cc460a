"""History on real repositories."""

import os
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import Repository

import paydown
from paydown.history.intent import intent

TWO = "Dev Two <two@example.com>"


def code(version, name="A"):
    return (
        f"class {name}:\n"
        + "".join(f"    def m{n}(self): return {n}\n" for n in range(9))
        + f"    x = {version}\n"
    )


def rows(repo, **options):
    return {row.path: row for row in paydown.class_metrics(repo.root, **options)}


def test_process_metrics_by_hand(repo):
    repo.commit({"p/a.py": code(0), "p/b.py": code(0, "B")}, "Start")
    repo.commit({"p/a.py": code(1)}, "Fix a crash")
    repo.commit(
        {"p/a.py": code(2), "p/b.py": code(1, "B"), "q/c.py": code(0, "C")}, "Refactor", days=100, author=TWO
    )
    repo.commit({"p/a.py": code(3)}, "Fix a typo")
    repo.commit({"README": ""}, "Describe")
    a = rows(repo)["p/a.py"]
    assert (a.NC, a.NF, a.NR, a.NCOM, a.OWN) == (4, 1, 1, 2, 0.75)
    assert (a.AVG_CS, a.EXP, a.DSC) == ((1 + 0 + 2 + 0) / 4, (4 + 1) / 2, (1 + 2) / 2)
    # One period has changes a a b, with entropy 0.918; the other a a b c, with 1.5.
    assert pytest.approx(2 / 3 * 0.9183 + 2 / 4 * 1.5, abs=1e-3) == a.CE


@pytest.mark.parametrize(
    ("subject", "expected"),
    [
        ("Fixed NPE in the queue", (True, False, False)),
        ("fix(api): wrong date formatting", (True, False, False)),
        ("Add a prefix to fixtures", (False, False, False)),
        ("Fix javadoc", (False, False, False)),
        ("Extract helper method", (False, True, False)),
        ("style: fix imports", (False, False, True)),
        ("Apply black", (False, False, True)),
    ],
)
def test_intent(subject, expected):
    assert intent(subject) == expected


def test_renames_are_followed_and_a_reused_name_starts_anew(repo):
    repo.commit({"a.py": code(0)})
    repo.commit({"a.py": code(1)})
    repo.git("mv", "a.py", "b.py")
    repo.commit({"b.py": code(2)})
    repo.commit({"a.py": "class New: x = 1"})
    (repo.root / "src").mkdir()
    repo.git("mv", "a.py", "b.py", "src")
    repo.commit()
    assert {path: row.NC for path, row in rows(repo).items()} == {"src/a.py": 2, "src/b.py": 4}
    assert rows(Repository(repo.root / "src"))["b.py"].NC == 4
    repo.git("mv", "src/b.py", "src/uncommitted.py")
    assert rows(repo)["src/uncommitted.py"].NC == 4


def test_merges_count_each_change_once_even_across_a_rename(repo):
    repo.commit({"a.py": code(0)})
    repo.git("branch", "side")
    repo.git("mv", "a.py", "b.py")
    repo.commit()
    repo.git("checkout", "-q", "side")
    repo.commit({"a.py": code(1)})
    repo.git("checkout", "-q", "main")
    repo.git("merge", "-q", "--no-edit", "side")
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},module.py")
    repo.git("commit", "-qm", "Add a submodule")
    assert {path: row.NC for path, row in rows(repo).items()} == {"b.py": 3}


def test_one_person_is_one_author_and_bots_are_none(repo):
    authors = ["Dev One <one@example.com>", "dev one <one@home.example>", "D. One <ONE@example.com>", "Alias <alias@example.com>",
               "dependabot[bot] <bot@example.com>", "Dev Abbot <abbot@example.com>"]  # fmt: skip
    for version, author in enumerate(authors):
        last = repo.commit({"a.py": code(version)}, author=author)
    repo.commit({".mailmap": "Dev One <one@example.com> <alias@example.com>"})
    row = rows(repo)["a.py"]
    assert (row.NC, row.NCOM, row.OWN) == (5, 2, 0.8)
    assert (rows(repo, rev="HEAD")["a.py"].NCOM, rows(repo, rev=last)["a.py"].NCOM) == (2, 3)


def test_reformatting_and_bulk_commits_draw_no_interest(repo):
    names = ["worked", "spaced", "listed", "swept", "still"]
    repo.commit({f"{name}.py": code(0) for name in names})
    repo.commit({"worked.py": code(1)}, days=30)
    repo.commit({"spaced.py": code(0).replace(" = ", "=")})
    listed = repo.commit({"listed.py": code("(0)")})
    repo.commit({"swept.py": code(1), **{f"tests/t{n}.py": f"x = {n}" for n in range(30)}})
    repo.commit({".git-blame-ignore-revs": f"# layout\n{listed}\n"})
    first, *rest = repo.analyze().hotspots
    assert (first.path, first.changes) == ("worked.py", 2)
    assert {(spot.interest, spot.changes) for spot in rest} == {(rest[0].interest, 1)}


def test_a_revision_sees_nothing_later(repo):
    repo.commit({"a.py": code(0), "b.py": code(0)})
    middle = repo.commit({"a.py": code(1)})
    then = repo.analyze(), rows(repo)
    repo.commit({"b.py": code(1)}, "Fix", days=400, author=TWO)
    repo.git("tag", "v1.0")
    repo.analyze()
    assert (repo.analyze(rev=middle), rows(repo, rev=middle)) == then


def test_git_configuration_changes_nothing(repo):
    repo.commit({"é/a b.py": code(0)})
    repo.git("mv", "é/a b.py", "é/c.py")
    repo.commit(author=TWO)
    plain = rows(repo, cache=False)
    with open(os.environ["GIT_CONFIG_GLOBAL"], "w") as file:
        file.write(
            "[color]\nui=always\n[diff]\nrenames=false\nrelative=true\n[format]\npretty=oneline\n[i18n]\nlogOutputEncoding=UTF-16\n[log]\nshowRoot=false\ndate=relative"
        )
    assert rows(repo, cache=False) == plain and plain["é/c.py"].NC == 2


def test_what_history_cannot_tell_is_missing(repo, tmp_path):
    def check(project, reason, **options):
        analysis, row = project.analyze(**options), rows(project, **options)["a.py"]
        assert reason in analysis.summary.notes[0]
        assert (analysis.hotspots[0].interest, row.NC, row.OWN, row.PERS, row.LOC) == (
            None,
            None,
            None,
            None,
            11,
        )

    check(repo.write({"a.py": code(0)}), "not a git repository")
    repo.git("init", "-q")
    check(repo, "no commits yet")
    repo.commit()
    repo.commit({"a.py": code(1)})
    check(repo, "turned off", history=False)
    repo.git("clone", "-q", "--depth=1", repo.root.as_uri(), str(tmp_path / "shallow"))
    check(Repository(tmp_path / "shallow"), "shallow")


@pytest.mark.parametrize(("omitted", "changes"), [("blob:none", 2), ("tree:0", None)])
def test_a_partial_clone_fetches_nothing(repo, tmp_path, omitted, changes):
    repo.commit({"old.py": code(0)})
    repo.git("mv", "old.py", "a.py")
    repo.commit({"a.py": code(1)})
    repo.commit({"a.py": code(2)})
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("clone", "-q", f"--filter={omitted}", repo.root.as_uri(), str(tmp_path / "partial"))
    clone = Repository(tmp_path / "partial")
    before = set(clone.root.rglob("*"))
    assert "clone lacks" in clone.analyze().summary.notes[0] and changes == rows(clone)["a.py"].NC
    assert set(clone.root.rglob("*")) == before


@settings(max_examples=10)
@given(
    st.lists(
        st.tuples(st.sampled_from(["edit", "rename", "amend", "drop", "rebase"]), st.sampled_from("abc")),
        max_size=6,
    )
)
def test_warm_equals_cold_after_edits_renames_and_rebases(repo, steps):
    shutil.rmtree(repo.root)
    repo.write({"main.py": code(0)}).commit()
    for version, (action, name) in enumerate(steps, 1):
        file = repo.root / f"{name}.py"
        if action == "drop" and repo.git("rev-list", "--count", "HEAD") != "1":
            repo.git("reset", "-q", "--hard", "HEAD~")
        elif action == "rebase":
            repo.git("checkout", "-q", "-B", "side", repo.git("rev-list", "--max-parents=0", "HEAD"))
            repo.commit({f"side{version}.py": code(version)})
            repo.git("rebase", "-q", "side", "main")
        elif action == "amend":
            repo.git("commit", "-q", "--amend", "--allow-empty", "--reset-author", "-m", "Fix it", author=TWO)
        elif action == "rename" and file.exists():
            file.rename(repo.root / f"{name}{version}.py")
            repo.commit()
        else:
            repo.commit({file.name: code(version, name)})
        assert (repo.analyze(), rows(repo)) == (repo.analyze(cache=False), rows(repo, cache=False))
        assert repo.run("--format", "json").out == repo.run("--format", "json", "--no-cache").out
