import csv
import io
import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest
from support import CYCLE

import paydown
from paydown.cli.arguments import build_parser

ROOT = Path(__file__).parents[1]


def test_the_first_screen(repo):
    done = repo.write(CYCLE).run()
    assert done.status == 0
    assert " 1. Cycle between modules shop.cart and shop.price" in done.out
    assert "Start with shop.cart → shop.price (1 line)" in done.out and "shop/cart.py:1" in done.out


def test_a_tangle_is_one_entry_and_top_limits_entries(repo):
    repo.write({f"{a}.py": "import " + ", ".join(sorted(set("abcde") - {a})) for a in "abcde"} | CYCLE)
    assert "11 cycles in 2 tangles" in repo.run().out and " 3. " not in repo.run().out
    assert "1 more place" in repo.run("--top", 1).out


def test_json_follows_the_published_schema(repo):
    schema = repo.run("schema").out
    assert schema == (ROOT / "docs" / "report.schema.json").read_text("utf-8"), "run: paydown schema"
    report = json.loads(repo.write(CYCLE).run("analyze", ".", "--format", "json").out)
    jsonschema.validate(report, json.loads(schema))
    assert report["summary"]["atdi"] == pytest.approx(report["findings"][0]["atdi_share"], abs=1e-3)
    assert report["summary"]["atdi_density"] == pytest.approx(report["summary"]["atdi"] * 1000 / 7, rel=1e-4)


def test_ids_survive_moved_lines(repo):
    (before,) = repo.write(CYCLE).analyze().findings
    (after,) = repo.write({name: "\n\n" + text for name, text in CYCLE.items()}).analyze().findings
    assert (after.id, after.location.line) == (before.id, before.location.line + 2)


def test_csv_and_output_file(repo, tmp_path):
    assert repo.write(CYCLE).run("--format", "csv", "--output", tmp_path / "out.csv").out == ""
    (row,) = csv.DictReader((tmp_path / "out.csv").read_text("utf-8").splitlines())
    assert (row["smell"], row["elements"], row["extent"]) == (
        "cyclic-dependency",
        "shop.cart shop.price",
        "3.0",
    )


def test_graph_levels(repo):
    repo.write({**CYCLE, "app/main.py": "import shop.cart"})
    assert repo.run("graph", "--level", "component").out == "source,target,weight,kind\napp,shop,1,runtime\n"
    assert "shop/price.py,shop/cart.py,2,runtime" in repo.run("graph", "--level", "file").out


@pytest.mark.parametrize("subject", ["id", "shop.cart", "cart", "shop/cart.py", "./shop/cart.py"])
def test_explain(repo, subject):
    (finding,) = repo.write(CYCLE).analyze().findings
    out = repo.run("explain", finding.id if subject == "id" else subject).out
    assert "shop/price.py:5  return cart.total()" in out
    assert "number of elements: 2" in out and "What to do" in out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["nowhere"], "does not exist"),
        (["explian", "x"], "neither a folder nor a command"),
        (["explain", "shop.cort"], "Did you mean shop.cart"),
        (["--rev", "v9"], "Cannot read revision"),
        (["--jobs", "0"], "whole number"),
        (["--exclude", "!"], "no valid pattern"),
        (["--output", "no/such/file"], "no/such/file"),
    ],
)
def test_errors_exit_with_2(repo, words, cause):
    done = repo.write(CYCLE).run(*words)
    assert (done.status, done.out) == (2, "") and cause in done.err


@pytest.mark.parametrize(
    "settings",
    [
        {"paydown.toml": 'exclude = ["price.py"]'},
        {"paydown.toml": b'\xef\xbb\xbfinclude-tests = true\r\nexclude = ["price.py"]'},
        {"pyproject.toml": '[tool.paydown]\nexclude = ["price.py"]'},
    ],
)
def test_settings(repo, settings):
    assert repo.write(CYCLE | settings).analyze().summary.files == 2


@pytest.mark.parametrize(
    ("text", "cause"), [("exlude = []", "exlude"), ('index = "x"', "index"), ("a b", "line 1")]
)
def test_bad_settings_are_named(repo, text, cause):
    done = repo.write(CYCLE | {"paydown.toml": text}).run()
    assert done.status == 2 and cause in done.err


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX file names")
def test_hostile_names_stay_text(repo):
    name = '=a "b" <i>\x1b[31m'
    repo.write({f"{name}/A.java": "class A { B b; }", f"{name}/B.java": "class B { A a; /* \x1b[2J */ }"})
    graphs = {
        kind: repo.run("graph", "--level", "file", "--format", kind).out
        for kind in ("csv", "dot", "mermaid", "graphml")
    }
    for out in (
        repo.run().out,
        repo.run("explain", "A").out,
        repo.run("--format", "csv").out,
        *graphs.values(),
    ):
        assert "A.java" in out and "\x1b" not in out
    assert list(csv.reader(io.StringIO(graphs["csv"])))[1][0].startswith("'=a")
    assert '"=a \\"b\\" <i>' in graphs["dot"] and "<i>" not in graphs["mermaid"]
    assert len(ElementTree.fromstring(graphs["graphml"]).findall(".//{*}node")) == 2


def test_help_imports_no_library():
    script = "import sys, paydown.cli.main; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "paydown.cli.arguments" in loaded and not {"msgspec", "numpy", "rich", "tree_sitter"} & set(loaded)


def test_the_manual_names_every_command_and_option():
    manual = (ROOT / "docs" / "commands.md").read_text("utf-8")
    for name, command in build_parser()[1].items():
        options = [
            option
            for action in command._actions
            for option in action.option_strings
            if option not in ("-h", "--help")
        ]
        assert all(word in manual for word in (f"paydown {name}", *options)), name


def test_paydown_has_no_architectural_smell():
    analysis = paydown.analyze(ROOT / "src", history=False)
    assert analysis.summary.files > 50 and analysis.summary.atdi == 0 and not analysis.diagnostics
