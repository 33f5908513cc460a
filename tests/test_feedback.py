"""The store, spreadsheets, accepted debt and the survey."""

import csv
import email.policy
import json
import subprocess
import sys
from pathlib import Path

import pytest
from support import CYCLE, long_function

from paydown.engine.judging import Judging
from paydown.engine.project import Project
from paydown.feedback.store import Store

FILES = CYCLE | {"a.py": long_function(40), "b.py": long_function(50)}


@pytest.fixture
def project(repo):
    repo.commit(FILES)
    repo.ids = {found.elements[0]: found.id for found in repo.analyze().findings}
    return repo


def stored(repo):
    return {(each.rater, each.finding.name): each.rating for each in Store(repo.root).load().ratings}


def test_a_rating_keeps_its_metrics_and_outlives_its_finding(project):
    assert project.run("rate", project.ids["a.work"], 2, "--rater", "one").status == 0
    project.run("rate", "a.work", "--rater", "one", 4)
    (project.root / "a.py").unlink()
    (rating,) = Store(project.root).load().ratings
    assert (rating.rating, rating.finding.features["WMC"], rating.finding.features["NC"]) == (4, 41, 1)


@pytest.mark.parametrize("words", [["a.work", "6"], ["a.work", "0"], ["a.work", "2.5"], ["nothing", "3"]])
def test_a_bad_rating_stores_nothing(project, words):
    assert project.run("rate", *words).status == 2 and not (project.root / ".paydown").exists()


def test_format_1_keeps_opening(repo):
    repo.write(
        {".paydown/feedback/old.jsonl": (Path(__file__).parent / "stored" / "format-1.jsonl").read_bytes()}
    )
    feedback = Store(repo.root).load()
    assert [len(kind) for kind in vars(feedback).values()] == [1, 1, 1, 1, 0]
    assert (feedback.ratings[0].rating, feedback.comparisons[0].worse, feedback.acceptances[0].edges) == (
        4,
        "first",
        [("a", "b"), ("b", "a")],
    )


def test_a_later_format_is_refused(project):
    done = project.write({".paydown/feedback/new.jsonl": '{"format": 2}'}).run()
    assert done.status == 2 and "Upgrade" in done.err


def test_no_address_is_stored(project):
    project.git("config", "user.name", "dev@example.com")
    project.run("accept", "a.work", "--reason", "ask owner@example.com")
    text = "".join(file.read_text() for file in (project.root / ".paydown").rglob("*.jsonl"))
    assert '"rater":"dev"' in text and "example.com" not in text


def test_a_torn_line_is_named_and_the_rest_loads(project):
    project.run("rate", "--rater", "one", answers="3\n4\n")
    (file,) = (project.root / ".paydown").rglob("*.jsonl")
    file.write_bytes(file.read_bytes()[:-40])
    project.run("rate", "a.work", 5, "--rater", "two")
    assert sorted(stored(project).values()) == [3, 5]
    (problem,) = project.analyze().diagnostics
    assert problem.path.endswith(file.name) and "line 2" in problem.message


def test_a_write_after_a_torn_one_is_kept(project):
    judging = Judging(Project(project.root), "one")
    first, second = (judging.items[project.ids[name]] for name in ("a.work", "b.work"))
    judging.rate(first, 3)
    (file,) = (project.root / ".paydown").rglob("*.jsonl")
    file.write_bytes(file.read_bytes()[:-40])
    judging.rate(second, 4)
    assert stored(project) == {("one", "b.work"): 4}


def test_feedback_does_not_void_the_cached_analysis(project):
    before = Project(project.root).fingerprint
    project.run("rate", "a.work", 3)
    assert Project(project.root).fingerprint == before


def test_two_writers_at_once(project):
    command = [sys.executable, "-m", "paydown", "rate", "a.work", "3", "--rater"]
    writers = [
        subprocess.Popen([*command, name], cwd=project.root, stdout=subprocess.DEVNULL) for name in "wxyz"
    ]
    assert [writer.wait() for writer in writers] == [0] * 4 and len(stored(project)) == 4


def test_git_merges_two_peoples_feedback(project):
    project.git("branch", "side")
    for branch, name in (("side", "one"), ("main", "two")):
        project.git("checkout", "-q", branch)
        project.run("rate", "a.work", 3, "--rater", name)
        project.commit()
    project.git("merge", "-q", "--no-edit", "side")
    assert stored(project) == {("one", "a.work"): 3, ("two", "a.work"): 3}


@pytest.mark.skipif(sys.platform == "win32", reason="needs links")
def test_a_linked_store_is_not_written(project, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (project.root / ".paydown").symlink_to(tmp_path / "elsewhere")
    assert project.run("rate", "a.work", 3).status == 2 and not list((tmp_path / "elsewhere").iterdir())


@pytest.mark.parametrize(
    "sheet",
    [
        "id,rating\n{a},4\n{b},not-a-problem\n",
        "\ufeffsep=;\r\nOur ratings;;\r\n\r\nRating ; Finding ID;\r\n4,0;{A};\r\n;;\r\nNot a problem;{b}\r\n",
        'ID\tnotes\tRATING\n"{a}"\t"two\nlines"\t4.0\n{b}\t\tnone\n{c}\t\t\n',
    ],
)
def test_import_as_spreadsheets_save_it(project, tmp_path, sheet):
    ids = {
        "a": project.ids["a.work"],
        "A": project.ids["a.work"].upper(),
        "b": project.ids["b.work"],
        "c": project.ids["shop.cart"],
    }
    (tmp_path / "in.csv").write_bytes(sheet.format(**ids).encode())
    project.run("rate", "--import", tmp_path / "in.csv", "--rater", "one")
    assert stored(project) == {("one", "a.work"): 4, ("one", "b.work"): 0}


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("{a},9", "Line 3: '9'"),
        ("abc,3", "Line 3: no finding"),
        ("{b},1", "twice"),
        ("{a},4,5", "more cells"),
    ],
)
def test_a_faulty_sheet_imports_nothing(project, tmp_path, rows, cause):
    (tmp_path / "in.csv").write_text(
        f"id,rating\n{{b}},3\n{rows}\n".format(a=project.ids["a.work"], b=project.ids["b.work"])
    )
    done = project.run("rate", "--import", tmp_path / "in.csv")
    assert done.status == 2 and cause in done.err and not stored(project)


def test_an_export_restores_the_ratings_of_findings_that_are_gone(project, tmp_path):
    project.run("rate", "a.work", 4, "--rater", "=one")
    (before,) = Store(project.root).load().ratings
    project.run("rate", "--export", tmp_path / "out.csv")
    assert "'=one" in (tmp_path / "out.csv").read_text("utf-8")
    assert "Imported 0" in project.run("rate", "--import", tmp_path / "out.csv").out
    for file in (project.root / "a.py", *project.root.rglob("*.jsonl")):
        file.unlink()
    project.run("rate", "--import", tmp_path / "out.csv")
    (after,) = Store(project.root).load().ratings
    assert (after.rater, after.rating) == ("=one", 4)
    assert after.finding.features == {
        name: value for name, value in before.finding.features.items() if value is not None
    }


def test_accepted_debt_leaves_the_list_but_still_counts(project):
    before = project.analyze()
    assert project.run("accept", "shop.cart").status == 2
    project.run("accept", "shop.cart", answers="One concept\n")
    after = project.analyze()
    assert (len(after.findings), after.tangles, after.summary.accepted, after.summary.atdi) == (
        2,
        (),
        1,
        before.summary.atdi,
    )
    assert [(each.reason, each.stale) for each in after.accepted] == [("One concept", None)]
    project.run("accept", after.accepted[0].id, "--undo")
    assert project.analyze() == before


def test_stale_acceptances_are_flagged(project):
    for subject in ("shop.cart", "a.work", "b.work"):
        project.run("accept", subject, "--reason", "By design")
    grown = {
        "shop/tax.py": "import shop.cart",
        "shop/price.py": CYCLE["shop/price.py"] + "import shop.tax",
        "a.py": long_function(70),
    }
    analysis = project.write(grown | {"b.py": ""}).analyze()
    assert [each.stale for each in analysis.accepted] == ["grown", "grown", "gone"]
    assert [len(tangle.elements) for tangle in analysis.tangles] == [3]
    assert "Stale" in project.run().out and "STALE: gone" in project.run("accept").out


def test_not_a_problem_hides_a_finding_unless_someone_disagrees(project):
    project.run("rate", "a.work", "not-a-problem", "--rater", "one")
    assert project.analyze().summary.accepted == 1
    project.run("rate", "a.work", 4, "--rater", "two")
    assert project.analyze().summary.accepted == 0


def test_rate_shows_the_code_and_asks_once(project):
    done = project.run("rate", answers="7\n3\ns\nn\n")
    assert (
        "| def work(x):" in done.err
        and "no rating" in done.err
        and sorted(stored(project).values()) == [0, 3]
    )
    assert project.run("rate", answers="1\n1\n1\n").out.startswith("Stored 1 rating.")


@pytest.fixture
def worked_on(project):
    project.start = project.git("rev-parse", "HEAD")
    project.commit({"a.py": long_function(40, 1)}, days=100, author="Dev Two <two@example.com>")
    project.commit({"b.py": long_function(50, 1)}, days=5, author="Dev Three <three@example.com>")
    return project


def test_survey_in_the_terminal(worked_on):
    done = worked_on.run("survey", "--rater", "Dev Two", answers="y\ntoo long\n4\n")
    assert "You changed a." in done.err and "long method" not in done.err.lower()
    assert stored(worked_on) == {("Dev Two", "a.work"): 4}
    assert "Dev Three: 1 class" in worked_on.run("survey", "--rater", "Dev Two").out


@pytest.mark.parametrize(("since", "drafts"), [("HEAD~1", 1), ("2020-10-01", 2), ("2020/12/25", 1)])
def test_survey_drafts(worked_on, tmp_path, since, drafts):
    worked_on.run("survey", "--since", since, "--drafts", tmp_path / "out")
    mails = [
        email.message_from_bytes(file.read_bytes(), policy=email.policy.default)
        for file in sorted(tmp_path.glob("out/*.eml"))
    ]
    (third,) = [mail for mail in mails if mail["To"] == "Dev Three <three@example.com>"]
    assert len(mails) == drafts and "b (b.py)" in third.get_content() and "method" not in third.get_content()
    assert "No questions" in worked_on.run("survey", "--since", since, "--drafts", tmp_path / "again").out

    rows = list(csv.DictReader((tmp_path / "out" / "answers.csv").read_text("utf-8-sig").splitlines()))
    answered = "".join(f"{row['developer']};{row['id']};yes;5\n" for row in rows)
    (tmp_path / "answers.csv").write_text("developer;id;aware;criticality\n" + answered)
    worked_on.write({"b.py": ""}).run("rate", "--import", tmp_path / "answers.csv")
    assert stored(worked_on)["Dev Three", "b.work"] == 5


def test_an_ambiguous_date_is_refused(worked_on):
    assert "YYYY-MM-DD" in worked_on.run("survey", "--since", "01/02/2020").err


@pytest.mark.parametrize(
    "scorer",
    [
        {"method": "x", "features": []},
        {"method": "x", "features": [], "forests": [{"features": [], "trees": [7]}]},
    ],
)
def test_a_damaged_model_is_named_and_not_used(project, scorer):
    plain = project.analyze().findings
    analysis = project.write(
        {".paydown/models.json": json.dumps({"format": 1, "scorers": {"long-method": scorer}})}
    ).analyze()
    assert analysis.findings == plain and analysis.diagnostics[0].path == ".paydown/models.json"
