"""The gate, trends, and the formats that code hosts read."""

import csv
import json
import sys

import pytest
from support import CYCLE, Repository, long_function

from paydown.models.benchmark import shipped_benchmarks

BASE = CYCLE | {
    "app/__init__.py": "",
    "app/main.py": "import shop.cart\nimport app.view\n",
    "app/view.py": "X = 1\n",
    "shop/tax.py": "import shop.cart\n",
    "old.py": long_function(120),
    "fair.py": long_function(35),
}

PYTHON = shipped_benchmarks()["python"]


@pytest.fixture
def project(repo):
    repo.commit(BASE)
    return repo


def violations(repo, *options):
    done = repo.run("check", "--against", "main", "--format", "json", *options)
    found = [
        (each["rule"], each["locations"][0]["path"], each["locations"][0]["line"])
        for each in json.loads(done.out)["violations"]
    ]
    assert done.status == (1 if found else 0)
    return found


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"app/view.py": "X = 1\nimport app.main\n"}, [("cyclic-dependency", "app/view.py", 2)]),
        ({"shop/new.py": "\nimport app.view\n"}, [("cyclic-dependency", "shop/new.py", 2)]),
        ({"shop/price.py": CYCLE["shop/price.py"] + "import shop.tax\n"}, [("cyclic-dependency", "shop/price.py", 6)]),
        ({"app/view.py": "X = 1\n" + long_function(100).replace("x", "y")}, [("long-method", "app/view.py", 2)]),
        ({"fair.py": long_function(100)}, [("long-method", "fair.py", 37)]),
        ({"shop/new.py": "import shop.cart", "shop/price.py": CYCLE["shop/price.py"] + "import shop.new\n"}, []),
        ({"app/view.py": "if TYPE_CHECKING:\n    import app.main\n"}, []),
        ({name: "# moved\n\n" + text for name, text in BASE.items()}, []),
        ({"old.py": long_function(130)}, []),
        ({"old.py": long_function(120).replace("work", "labour")}, []),
        ({"tests/test_a.py": long_function(200), "README.md": "x"}, []),
    ],
    ids=["new tangle", "package cycle", "joined", "new method", "grown method", "new unit joins", "type-only",
         "lines move", "already high", "method renamed", "tests and docs"],
)  # fmt: skip
def test_changes(project, files, expected):
    assert violations(project.write(files)) == expected


def test_renaming_files_and_packages_passes(project):
    project.git("mv", "old.py", "older.py")
    project.git("mv", "shop", "store")
    project.write(
        {
            name.replace("shop", "store"): text.replace("shop", "store")
            for name, text in BASE.items()
            if "shop" in name + text
        }
    )
    assert violations(project) == []


def test_a_hub_fails_only_through_its_own_edges(repo):
    half = PYTHON.hub_dependencies["unit"] // 2
    imports = [f"import out{n}\n" for n in range(PYTHON.hub_dependencies["unit"] - half + 1)]
    repo.commit(
        {f"in{n}.py": "import hub" for n in range(half)}
        | {f"out{n}.py": "" for n in range(len(imports))}
        | {"hub.py": "".join(imports[:-1])}
    )
    assert violations(repo.write({"hub.py": "".join(imports)})) == [
        ("hub-like-dependency", "hub.py", len(imports))
    ]


def test_a_threshold_that_drifts_past_an_untouched_class_passes(repo):
    def complex_class(methods):
        return "class A:\n" + "".join(f"    def m{n}(self, x): return x or 1\n" for n in range(methods))

    repo.commit({f"m{n}.py": complex_class(90) for n in range(3)})
    repo.write({f"s{n}.py": complex_class(1) for n in range(20)})
    assert "high" in {found.criticality for found in repo.analyze().findings} and violations(repo) == []


def test_a_new_god_component(repo):
    repo.commit({"big/a.py": "X = 1\n" * PYTHON.component_lines, "b/b.py": "X = 1", "c/c.py": "X = 1"})
    assert violations(repo.write({"big/a.py": "X = 1\n" * PYTHON.component_lines + "Y = 2\n" * 200})) == [
        ("god-component", "big/a.py", PYTHON.component_lines + 1)
    ]


def test_the_budget(project):
    project.write({"shop/cart.py": CYCLE["shop/cart.py"] + "price(1)\n" * 8})
    assert violations(project) == []
    assert violations(project.write({"paydown.toml": "atdi_budget = 1"})) == [
        ("atdi-budget", "shop/cart.py", 5)
    ]


def test_it_compares_with_the_merge_base_and_credits_paid_debt(project):
    project.git("branch", "change")
    project.commit({"old.py": ""})
    project.git("checkout", "-q", "change")
    project.commit({"shop/price.py": ""})
    project.git("checkout", "-q", "main")
    done = project.run("check", "--against", "main", "--rev", "change")
    assert done.status == 0 and "Paid: cycle (shop.cart and shop.price)" in done.out


def test_accepted_debt_passes(project):
    project.write({"app/view.py": "import app.main\n"}).run("accept", "app.view", "--reason", "By design")
    assert violations(project) == []


def test_the_first_code_is_compared_with_nothing(repo):
    repo.commit({"README": ""})
    assert [rule for rule, *_ in violations(repo.write(CYCLE))] == ["cyclic-dependency"]


def test_a_missing_base_is_never_a_pass(project, tmp_path):
    project.git("checkout", "-qb", "change")
    project.commit()
    project.git("clone", "-q", "--depth=1", project.root.as_uri(), str(tmp_path / "ci"))
    clone = Repository(tmp_path / "ci")
    done = clone.run("check", "--against", "origin/main")
    assert done.status == 2
    clone.git(*done.err.partition("fetch it: git ")[2].split())
    assert clone.run("check", "--against", "origin/main").status == 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX file names")
@pytest.mark.parametrize("command", [["analyze"], ["check", "--against", "main"]])
def test_code_host_formats(project, command):
    project.write({"x [y]|@z/A.java": "class A { B b; }", "x [y]|@z/B.java": "class B { A a; }"})
    sarif, gitlab = (json.loads(project.run(*command, "--format", kind).out) for kind in ("sarif", "gitlab"))
    (run,) = sarif["runs"]
    rules = {rule["id"]: rule for rule in run["tool"]["driver"]["rules"]}
    assert sarif["version"] == "2.1.0" and len(run["results"]) == len(gitlab) == len(
        {each["fingerprint"] for each in gitlab}
    )
    for result in run["results"]:
        (location,) = result["locations"]
        assert location["physicalLocation"]["region"]["startLine"] >= 1 and result["partialFingerprints"]
        assert all(
            0 < len(rules[result["ruleId"]][part]["text"]) <= 1024
            for part in ("help", "shortDescription", "fullDescription")
        )
    assert "x%20%5By%5D%7C%40z/A.java" in json.dumps(sarif)
    assert {each["severity"] for each in gitlab} <= {"info", "minor", "major", "critical"}
    markdown = project.run(*command, "--format", "markdown").out
    assert "A.java:1" in markdown and "[y]" not in markdown and "@z" not in markdown


def test_trend(repo):
    for tag, files in (
        ("v0.1", {"README": ""}),
        ("v1.0", CYCLE),
        ("v1.1", {"a.py": long_function(45)}),
        ("v2.0", {"shop/price.py": ""}),
    ):
        repo.commit(files, days=40)
        repo.git("tag", tag)
    repo.git("mv", "a.py", "b.py")
    repo.commit()
    points = json.loads(repo.run("trend", "--format", "json").out)["points"]
    steps = [
        (
            [each["smell"] for each in point["change"]["born"]],
            [each["smell"] for each in point["change"]["removed"]],
        )
        for point in points[1:]
    ]
    assert [point["label"] for point in points[:3]] == ["v1.0", "v1.1", "v2.0"]
    assert steps == [(["long-method"], []), ([], ["cyclic-dependency"]), ([], [])]
    assert points[0]["atdi"] == repo.analyze(rev="v1.0").summary.atdi > 0 == points[2]["atdi"]
    months = list(
        csv.DictReader(repo.run("trend", "--every", "month", "--last", 2, "--format", "csv").out.splitlines())
    )
    assert [row["label"] for row in months] == ["2020-12", "2021-01", "2021-02"] and "█" in repo.run(
        "trend"
    ).out
