import json
from itertools import combinations, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import CYCLE

from paydown.graph.algorithms import tangles
from paydown.planning.cuts import cheapest_cut

costs = st.dictionaries(st.sampled_from(list(permutations("abcdef", 2))), st.integers(1, 9), min_size=1)


def plan(repo, *options):
    return json.loads(repo.run("plan", "--format", "json", *options).out)


def simulated(repo, *options):
    return json.loads(repo.run("simulate", "--format", "json", *options).out)


@given(costs, st.sampled_from([0, 10]))
def test_no_cycle_remains_and_no_cut_is_cheaper(weights, seconds):
    for members in tangles(weights):
        inside = {pair: weight for pair, weight in weights.items() if set(pair) <= set(members)}
        best = min(
            sum(inside.get((b, a), 0) for a, b in combinations(order, 2)) for order in permutations(members)
        )
        solution = cheapest_cut(inside, seconds)
        assert not tangles(inside.keys() - solution.cut)
        assert solution.lower_bound <= best <= solution.cost == sum(inside[pair] for pair in solution.cut)
        assert not seconds or solution.lower_bound == solution.cost


def test_inheritance_is_dear_by_effort_only(repo):
    repo.write({"A.java": "class A extends B {}", "B.java": "class B {\nA a;\nA b;\nA c; }"})
    (by_effort,), (by_lines,) = plan(repo)["tangles"], plan(repo, "--cost", "lines")["tangles"]
    assert [
        (cut["source"], cut["weight"], [place["line"] for place in cut["locations"]])
        for cut in by_effort["cuts"]
    ] == [("B", 3, [2, 3, 4])]
    assert ([cut["source"] for cut in by_lines["cuts"]], by_lines["optimal"], by_lines["lower_bound"]) == (
        ["A"],
        True,
        1,
    )


def test_a_public_reexport_is_not_the_cheap_way_out(repo):
    repo.write(
        {
            "p/__init__.py": "from .a import A\nfrom .b import B",
            "p/a.py": "from p import B\nA = B\nC = B",
            "p/b.py": "B = 1",
        }
    )
    assert [step["cut"] for step in plan(repo)["steps"]] == [["p.a", "p"]]


def test_a_step_gains_what_simulate_says_and_what_the_edit_does(repo):
    ring = {f"r{n}.py": f"import r{(n + 1) % 5}\n" + f"r{(n + 1) % 5}.f()\n" * (n + 1) for n in range(5)}
    before, (first, second) = repo.write(CYCLE | ring).analyze().summary.atdi, plan(repo)["steps"]
    assert (first["cut"], second["cut"]) == (["r0", "r1"], ["shop.cart", "shop.price"])
    after = simulated(repo, "--cut", *first["cut"])
    assert after["before"]["atdi"] - after["summary"]["atdi"] == pytest.approx(first["gain"], abs=1e-3)
    assert len(after["change"]["removed"]) == 1 and repo.analyze().summary.atdi == before
    assert repo.write({"r0.py": ""}).analyze().summary.atdi == after["summary"]["atdi"]
    assert "Best steps" in repo.run("explain", "shop.cart").out


def test_a_misplaced_class_is_moved(repo):
    repo.write(
        {
            "app/Main.java": "package app; public class Main {\nutil.Text a;\nutil.Text b;\nutil.Text c; }",
            "util/Text.java": "package util; public class Text {}",
            "util/Stray.java": "package util; class Stray { app.Main main; }",
        }
    )
    assert plan(repo)["moves"][0]["moves"] == [["util.Stray", "app"]]
    assert simulated(repo, "--move", "util.Stray", "app")["summary"]["atdi"] == 0
    assert simulated(repo, "--cut", "util", "app")["summary"]["atdi"] == 0


def test_a_god_component_splits_along_its_groups(repo):
    for group, size in (("a", 2000), ("b", 1800)):
        for n in range(3):
            uses = "".join(f"import big.{group}{m}\n" for m in range(n))
            repo.write({f"big/{group}{n}.py": uses + "X = 1\n" * size})
    result = plan(
        repo.write({"big/__init__.py": "", "small/__init__.py": "X = 1", "tiny/__init__.py": "X = 1"})
    )
    assert [sorted(group) for group in result["splits"][0]["groups"]] == [["big.b0", "big.b1", "big.b2"]]
    assert result["steps"][0]["gain"] == pytest.approx(result["atdi"], abs=1e-3)


def test_a_blob_gets_member_groups(repo):
    methods = "".join(
        f"    def m{n}(self):\n" + "".join(f"        self.f{n % 2} = g{n}{k}()\n" for k in range(25))
        for n in range(20)
    )
    assert [each["fields"] for each in plan(repo.write({"a.py": f"class A:\n{methods}"}))["extractions"]] == [
        ["f0"],
        ["f1"],
    ]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "nothing to simulate"),
        (["--cut", "cart", "shop"], "Did you mean shop.cart"),
        (["--cut", "shop", "shop.cart"], "does not depend"),
    ],
)
def test_simulate_refuses(repo, words, cause):
    done = repo.write(CYCLE).run("simulate", *words)
    assert done.status == 2 and cause in done.err
