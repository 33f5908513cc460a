"""Smells and the index, on graphs small enough to work out by hand."""

from itertools import pairwise, permutations
from math import sqrt

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from support import graph_of

from paydown.architecture.assessment import assess
from paydown.architecture.characteristics import tree_features
from paydown.core.facts import Link
from paydown.graph.algorithms import shortest_cycles, tangles
from paydown.graph.model import Graph
from paydown.models.benchmark import Benchmark

BENCHMARKS = {"java": Benchmark(1, 7800, {"unit": 11, "component": 11})}


def fixed(smells):
    return [5.0] * len(smells)


def found(weights, smell, sizes=None, formula="default"):
    findings = assess(*graph_of(weights, sizes), formula, fixed, BENCHMARKS).findings
    return [finding for finding in findings if finding.smell == smell]


def pairs(text):
    return {(f"p.{pair[0]}", f"p.{pair[1]}"): 1 for pair in text.split()}


def graphs(nodes, most_edges):
    names = [f"p{number % 4}.C{number}" for number in range(nodes)]
    return st.dictionaries(
        st.sampled_from(list(permutations(names, 2))), st.integers(1, 9), max_size=most_edges
    )


def test_the_papers_cycle():
    weights = {("p.A", "p.B"): 50, ("p.B", "p.A"): 15}
    (cycle,) = found(weights, "cyclic-dependency")
    assert (cycle.extent, cycle.location.path) == (65, "p.B.java")
    assert (cycle.atdi, cycle.atdi_share) == pytest.approx((5 * sqrt(65), 5 * (sqrt(50) + sqrt(15))))
    assert found(weights, "cyclic-dependency", formula="paper")[0].atdi_share == 5 * 65


def test_cycles_share_their_common_edge():
    cycles = found(pairs("AB BC CA BD DA") | {("p.A", "p.B"): 4}, "cyclic-dependency")
    assert [(cycle.extent, cycle.shared_extent) for cycle in cycles] == [(6, 4), (6, 4)]
    assert [cycle.atdi_share for cycle in cycles] == [5 * (2 + 4) / 2] * 2


@pytest.mark.parametrize(
    ("edges", "shape"),
    [
        ("AB BA", "tiny"),
        ("AB BC CA", "circle"),
        ("AB BA BC CB CD DC", "chain"),
        ("AB BA AC CA AD DA", "star"),
        ("AB BA BC CB AC CA", "clique"),
        ("AB BA BC CA", "other"),
    ],
)
def test_shapes(edges, shape):
    assert assess(*graph_of(pairs(edges))).tangles[0].characteristics.shape == shape


def test_tree_features():
    # Depths 2, 2 and 3; distances 2, 1 and 3.
    expected = (7 / 3, sqrt(2) / 3, 2, sqrt(2 / 3))
    assert tree_features((("a", "b"), ("a", "b", "d"), ("a", "c"))) == pytest.approx(expected, abs=1e-4)


def test_a_line_counts_once_between_components():
    units, _ = graph_of({("a.A", "b.B"): 1, ("a.A", "b.C"): 1})
    links = [Link("a.A", "b.B", "A", "B", (1, 2)), Link("a.A", "b.C", "A", "C", (2, 3))]
    assert Graph("component", units, links).edges["a", "b"].weight == 3


@pytest.mark.parametrize(
    ("users", "used", "is_hub"), [(6, 6, True), (10, 6, True), (11, 6, False), (6, 5, False)]
)
def test_hub(users, used, is_hub):
    weights = {(f"p.In{n}", "p.Hub"): 2 for n in range(users)} | {
        ("p.Hub", f"p.Out{n}"): 2 for n in range(used)
    }
    hubs = found(weights | {("p.In0", "p.Out0"): 7}, "hub-like-dependency")
    expected = [("p.Hub", 2 * (users + used), users + used + 1, users + used + 1)] * is_hub
    assert [
        (h.elements[0], h.extent, h.characteristics.size, h.characteristics.edges) for h in hubs
    ] == expected


@pytest.mark.parametrize(("shaky", "steady", "is_smell"), [(3, 6, True), (3, 7, False), (2, 0, False)])
def test_unstable_dependency(shaky, steady, is_smell):
    weights = {(f"app.User{n}", "core.Core"): 1 for n in range(30)}
    weights |= {("core.Core", f"steady{n}.A"): 1 for n in range(steady)}
    weights |= {("core.Core", f"shaky{n}.A"): 2 for n in range(shaky)}
    weights |= {(f"shaky{n}.A", f"lib.L{m}"): 1 for n in range(shaky) for m in range(3)}
    smells = [
        (f.elements[0], f.extent, f.characteristics.instability_gap)
        for f in found(weights, "unstable-dependency")
    ]
    assert smells == [("core", 6, pytest.approx(3 / 4 - 9 / 39))] * is_smell


def test_god_component():
    sizes = {"big.A": 4000, "big.B": 4100, "one.A": 100, "two.A": 50}
    (god,) = found({("big.A", "big.B"): 9}, "god-component", sizes)
    assert (god.elements, god.extent, god.characteristics.size) == (("big",), (8100 - 100) * sqrt(1 / 4), 2)
    assert not found({}, "god-component", sizes | {"big.B": 3800})


def test_a_hundred_packages_that_all_use_each_other_are_one_tangle():
    result = assess(*graph_of({(f"p{a}.A", f"p{b}.B"): 1 for a, b in permutations(range(100), 2)}))
    assert [(len(tangle.elements), tangle.cycles) for tangle in result.tangles] == [(100, 4950)]


def test_a_tangle_is_named_after_its_centre_not_its_utility():
    weights = pairs("AU BU CU DU EU UH HA HB HC AH BH CD DE")
    (tangle,) = assess(*graph_of(weights), "default", fixed, BENCHMARKS).tangles
    assert tangle.elements[:2] == ("p.H", "p.U")


def test_a_long_ring_is_one_cycle():
    result = assess(*graph_of({(f"p.C{n}", f"p.C{(n + 1) % 3000}"): 1 for n in range(3000)}))
    assert [len(finding.elements) for finding in result.findings] == [3000]


@given(graphs(6, 16))
def test_each_edge_gets_its_shortest_then_lightest_cycle(weights):
    for members in tangles(weights):
        inside = {pair: weight for pair, weight in weights.items() if set(pair) <= set(members)}

        def best(rings, edge, inside=inside):
            steps = [list(pairwise((*ring, ring[0]))) for ring in rings]
            return min(
                (len(s), sum(inside[e] for e in s)) for s in steps if edge in s and set(s) <= inside.keys()
            )

        every = [ring for size in range(2, len(members) + 1) for ring in permutations(members, size)]
        assert all(best(shortest_cycles(inside), edge) == best(every, edge) for edge in inside)


@given(graphs(8, 24), st.data())
def test_cutting_a_cyclic_dependency_lowers_the_index(weights, data):
    check_cut(weights, data.draw)


@given(graphs(14, 40), st.data())
def test_cutting_lowers_the_index_around_a_hub(weights, data):
    spokes = {(f"p{n % 4}.C{n}", "p0.Hub") if n < 7 else ("p0.Hub", f"p{n % 4}.C{n}"): 3 for n in range(14)}
    check_cut(weights | spokes, data.draw)


def check_cut(weights, draw):
    """Severity is held fixed. A cut that makes a new hub or unstable dependency has added debt of its own."""
    units, links = graph_of(weights)
    before = assess(units, links, model=fixed)
    assume(before.tangles)
    tangle = draw(st.sampled_from(before.tangles))
    edge = draw(st.sampled_from(Graph(tangle.level, units, links).edges_among(tangle.elements)))
    after = assess(units, [link for link in links if link not in edge.links], model=fixed)

    def other_edges(result):
        return {(f.id, d.source, d.target) for f in result.findings if not f.tangle for d in f.dependencies}

    assume(other_edges(after) <= other_edges(before))
    assert after.atdi < before.atdi


@given(graphs(8, 24), st.randoms(use_true_random=False))
def test_order_changes_nothing(weights, random):
    units, links = graph_of(weights)
    assert assess(units, links) == assess(random.sample(units, len(units)), random.sample(links, len(links)))
