"""The product metrics, worked out by hand, and the search for refactorings."""

import csv
import json
from itertools import combinations
from math import hypot

import pytest
from hypothesis import given
from hypothesis import strategies as st

import paydown
from paydown.engine.measurement import measure
from paydown.engine.project import Project
from paydown.languages import load_language
from paydown.metrics.conceptual import c3, terms
from paydown.metrics.readability import FEATURES, features, readability
from paydown.parsing.flow import method_bodies

SCENARIO = {
    "java": {
        "Cart.java": """\
            class Cart {
                int items, total;
                void add(Price price) {
                    if (price.valid() && items < 9) total += price.amount();
                }
                void clear() {
                    items = 0; log();
                }
                void log() {
                    System.out.println();
                }
            }
            """,
        "Price.java": "class Price { boolean valid() { return true; } int amount() { return 1; } }",
        "Shop.java": "class Shop { Cart cart; }",
    },
    "python": {
        "cart.py": """\
            from price import Price
            class Cart:
                items = total = 0
                def add(self, price: Price):
                    if price.valid() and self.items < 9: self.total += price.amount()
                def clear(self):
                    self.items = 0; self.log()
                def log(self):
                    print()
            """,
        "price.py": "class Price:\n    def valid(self): return True\n    def amount(self): return 1",
        "shop.py": "from cart import Cart\nclass Shop:\n    cart: Cart",
    },
    "typescript": {
        "cart.ts": """\
            import { Price } from "./price";
            export class Cart {
                items = 0; total = 0;
                add(price: Price) {
                    if (price.valid() && this.items < 9) this.total += price.amount();
                }
                clear() {
                    this.items = 0; this.log();
                }
                log() {
                    console.info();
                }
            }
            """,
        "price.ts": "export class Price { valid() { return true; } amount() { return 1; } }",
        "shop.ts": "import { Cart } from './cart';\nclass Shop { cart: Cart; }",
    },
    "c++": {
        "cart.h": """\
            #include "price.h"
            class Cart {
                int items, total;
                void add(Price price) {
                    if (price.valid() && items < 9) total += price.amount();
                }
                void clear() {
                    items = 0; log();
                }
                void log() {
                    std::puts("");
                }
            };
            """,
        "price.h": "class Price { bool valid() { return true; } int amount() { return 1; } };",
        "shop.h": '#include "cart.h"\nclass Shop { Cart cart; };',
    },
}


@pytest.mark.parametrize(
    ("language", "lines"), [("java", 12), ("python", 8), ("typescript", 12), ("c++", 12)]
)
def test_one_scenario_has_one_answer(repo, language, lines):
    cart, price, _ = paydown.class_metrics(repo.write(SCENARIO[language]).root)
    assert cart.LCOM5 == (3 - (2 + 1) / 2) / (3 - 1)
    assert (lines, 3 + 1 + 1, 3 + 3, 2, 2) == (cart.LOC, cart.WMC, cart.RFC, cart.MPC, cart.CBO)
    assert (price.LCOM5, price.CBO, price.SEV, price.REF) == (None, 1, 0, 0)


def test_the_command_exports_every_class(repo):
    done = repo.write(SCENARIO["java"]).run("metrics")
    assert (
        done.out.splitlines()[0]
        == "name,path,line,LOC,LCOM5,C3,CBO,MPC,RFC,WMC,READ,AVG_CS,NC,NF,NCOM,EXP,DSC,CE,OWN,PERS,SEV,REF,NR"
    )
    assert [(row["name"], row["NC"]) for row in csv.DictReader(done.out.splitlines())] == [
        ("Cart", ""),
        ("Price", ""),
        ("Shop", ""),
    ]
    assert json.loads(repo.run("metrics", "--format", "json").out)[0]["WMC"] == 5 and "No history" in done.err


def test_c3():
    assert terms("int maxURLLength = max_size;") == {"max": 2, "url": 1, "length": 1, "size": 1}
    assert c3(["openFile", "closeFile", "paint"]) == pytest.approx((1 / 2 + 0 + 0) / 3)
    assert c3(["alone"]) is None


@given(st.lists(st.lists(st.sampled_from(["aa", "bb", "cc", "if"])).map(" ".join), min_size=2, max_size=6))
def test_c3_is_the_mean_over_pairs(methods):
    def cosine(one, other):
        return sum(one[term] * other[term] for term in one) / (
            hypot(*one.values()) * hypot(*other.values()) or 1
        )

    similarities = [cosine(*pair) for pair in combinations(map(terms, methods), 2)]
    assert c3(methods) == pytest.approx(sum(similarities) / len(similarities), abs=1e-9)


def test_readability_features():
    found = dict(zip(FEATURES, features(["if (a == 10)", "\tb = a.c(a, 2); // x", ""]), strict=True))
    assert found == pytest.approx(
        {
            "mean line length": (12 + 23) / 3, "max line length": 23, "mean indentation": 4 / 3, "max indentation": 4,
            "mean identifiers": 2, "max identifiers": 5, "mean keywords": 1 / 3, "max keywords": 1,
            "mean numbers": 2 / 3, "max numbers": 1, "mean identifier length": 1, "max identifier length": 1,
            "mean comments": 1 / 3, "mean periods": 1 / 3, "mean commas": 1 / 3, "mean spaces": 8 / 3,
            "mean parentheses": 2 / 3, "mean arithmetic": 0, "mean comparisons": 1 / 3, "mean assignments": 1 / 3,
            "mean branches": 1 / 3, "mean loops": 0, "mean blank lines": 1 / 3,
            "max repeats of a character": 3, "max repeats of an identifier": 3,
        }
    )  # fmt: skip


def test_dense_code_reads_worse():
    plain, dense = (
        ["// Add up.", "total = 0;", "", "total += one;"],
        ["  if(a.b(c,1).d(e,2)==f.g(h.i(3))) j.k(l.m(n,4),o.p());"] * 4,
    )
    assert 0 <= readability(dense) < 0.3 < 0.6 < readability(plain) <= 1


def opportunities(repo, files):
    return measure(Project(repo.write(files).root))[0].opportunities


@pytest.mark.parametrize(
    ("middle", "expected"),
    [("total += x", [(4, 9, ["rows"], ["total"])]), ("return x", []), ("other = total = x", [])],
)
def test_extract_method(repo, middle, expected):
    guards = "    if total == other: return 1\n" * 7
    source = f"""\
def report(rows):
    other = 0
    if not rows: return
    total = 0
    for x in rows:
        if x < 0:
            continue
        print(x)
        {middle}
{guards}"""
    found = opportunities(repo, {"a.py": source}).extractions
    assert [(part.line, part.end_line, part.inputs, part.outputs) for _, part in found] == expected


def test_extract_method_in_java_keeps_a_labelled_break_inside(repo):
    def found(jump):
        body = f"for (int x : xs) {{\n int y = x;\n if (y > n) {jump};\n y++;\n use(y);\n}}\n"
        source = (
            "class A { void f(int[] xs, int n) {\nouter: while (n > 0) {\n"
            + body
            + "if (n > 1) return;\n" * 8
            + "} } }"
        )
        return [
            (part.line, part.end_line, part.inputs)
            for _, part in opportunities(repo, {"A.java": source}).extractions
        ]

    assert (found("break"), found("break outer")) == ([(3, 8, ["n", "xs"])], [])


def test_extract_class(repo):
    def groups(*uses):
        methods = "".join(f"void m{n}() {{ f({used}); }}\n" for n, used in enumerate(uses))
        found = opportunities(repo, {"A.java": f"class A {{ int a, b, c;\n{methods}}}"}).groups
        return [(group.fields, group.methods) for group in found]

    assert groups("a", "a, b", "b, a", "c", "c") == [(["a", "b"], ["m0", "m1", "m2"]), (["c"], ["m3", "m4"])]
    assert groups("a, b", "b, c", "a, c", "a, b, c") == []


def test_move_method(repo):
    source = "class A { int n, m;\n int envy(B b) { return b.x + b.y + b.z(); }\n int fair(B b) { return b.x + b.y + b.z() + n + m; } }"
    moves = opportunities(
        repo, {"A.java": source, "B.java": "class B { int x, y; int z() { return 1; } }"}
    ).moves
    assert [(move.method.name, move.target, move.members) for move in moves] == [("envy", "B", 3)]
    assert paydown.class_metrics(repo.root)[0].REF == 1


def test_a_docstring_is_never_offered_for_extraction():
    source = 'def work(x):\n    """About it.\n\n\n\n\n\n\n    """\n    print(x)\n'
    (statement,) = method_bodies(load_language("python").flow(".py"), source, [1])[1]
    assert (statement.line, statement.end_line) == (10, 10)
