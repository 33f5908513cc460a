"""The thresholds and percentiles that come from public projects."""

import json

from support import CYCLE, Repository, long_function

from paydown.models.benchmark import compare_density, shipped_benchmarks
from paydown.training.benchmark import rebuild


def test_the_first_screen_compares_all_but_small_projects(repo):
    assert repo.write(CYCLE).analyze().summary.comparison is None
    screen = " ".join(repo.write({"big.py": "X = 1\n" * 3000}).run().out.split())
    assert f"of {shipped_benchmarks()['python'].projects} public Python projects" in screen
    assert repo.write({"paydown.toml": "index = 'paper'"}).analyze().summary.comparison is None


def test_percentiles():
    densities = shipped_benchmarks()["java"].densities
    ranks = [compare_density(value, 5000, "java").percentile for value in (0, densities[49] + 0.01, 1e9)]
    assert ranks == [0, 50, 99]


def test_a_flat_layout_is_not_the_first_thing_to_fix(repo):
    body = "from big import m0\n" + "X = m0\n" * 2000
    repo.write({f"big/m{n}.py": body for n in range(1, 6)} | {"big/m0.py": long_function(1500)})
    findings = repo.write({"big/__init__.py": "", "a/a.py": "X = 1", "b/b.py": "X = 1"}).analyze().findings
    assert "god-component" in [finding.smell for finding in findings[1:]]


def test_rebuilding(tmp_path):
    for name, lines in (("a", 2000), ("b", 3000), ("tiny", 10)):
        Repository(tmp_path / name).write(CYCLE | {"big/m.py": "from shop import cart\n" * lines})
    (tmp_path / "list").write_text("a\nb\ntiny\n")
    rebuild(tmp_path / "list", tmp_path)
    found = json.loads((tmp_path / "benchmark.json").read_text())["python"]
    assert (found["projects"], found["component_lines"], found["hub_dependencies"]["unit"]) == (2, 3000, 3)
    assert found["densities"] == sorted(found["densities"]) and found["densities"][0] < found["densities"][-1]
