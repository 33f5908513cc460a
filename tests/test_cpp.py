import json

import pytest

import paydown
from paydown.graph.model import Graph


def edges(repo):
    return {(link.path, link.target_path) for link in repo.code().links}


def test_an_include_weighs_the_lines_that_use_its_header(repo):
    user = '#include "a.h"\n#include "b.h"\nint f(void) {\n  one();\n  /* one() */\n  return LIMIT;\n}'
    repo.write({"a.h": "#define LIMIT 3\nvoid one(void);", "b.h": "void two(void);", "user.c": user})
    assert {link.target_path: list(link.lines) for link in repo.code().links} == {"a.h": [4, 6], "b.h": [2]}


def test_the_nearer_of_two_headers_with_one_name_is_meant(repo):
    repo.write({"net/util.h": "", "disk/util.h": "", "net/socket.c": '#include "util.h"\n#include <stdio.h>'})
    assert edges(repo) == {("net/socket.c", "net/util.h")}


def test_a_compilation_database_decides_between_headers(repo):
    entry = {"directory": str(repo.root), "file": "app/main.c", "command": "cc -I two -c app/main.c"}
    repo.write({"one/util.h": "", "two/util.h": "", "app/main.c": '#include "util.h"'})
    assert edges(repo.write({"compile_commands.json": json.dumps([entry])})) == {("app/main.c", "two/util.h")}


@pytest.mark.parametrize(
    "text", ['// #include "a.h"', 'auto s = R"(\n#include "a.h"\n)";', '#if 0\n#include "a.h"\n#endif']
)
def test_text_that_only_looks_like_an_include_is_none(repo, text):
    assert edges(repo.write({"a.h": "int a();", "b.cc": text})) == set()


def test_a_class_behind_an_export_macro_gets_its_methods_from_the_source(repo):
    header = "namespace shop {\nclass SHOP_EXPORT Cart {\n public:\n  int add(int n);\n private:\n  int items;\n};\n}"
    source = """\
        #include "shop/cart.h"
        namespace shop {
        int Cart::add(int n) {
        #ifdef STRICT
          if (n > 0 && n < 9) {
        #else
          if (n) {
        #endif
            items += n;
          }
          return items;
        }
        }
        """
    repo.write({"include/shop/cart.h": header, "src/cart.cc": source})
    assert [row.WMC for row in paydown.class_metrics(repo.root)] == [3]
    assert len(repo.code().units) == 1


def test_every_command_reads_a_mixed_repository(repo):
    for name, other in ("ab", "ba"):
        repo.write(
            {
                f"c/{name}.h": f'#include "{other}.h"\nstruct S{name} {{ struct S{other} *next; }};',
                f"web/{name}.js": f"const other = require('./{other}');\nexports.f = () => other.f();",
                f"py/{name}.py": f"import {other}",
            }
        )
    assert "3 cycles" in repo.run().out
    plan = repo.run("plan").out
    assert all(folder in plan for folder in ("c/", "web/"))
    assert "web/a.js" in repo.run("explain", "web/a.js").out
    assert "c/a.h" in repo.run("--format", "html").out


def test_public_headers_are_in_no_cycle_with_their_sources(repo):
    repo.write(
        {
            "include/all/api.h": '#include "cart.h"',
            "include/cart.h": '#include "types.h"',
            "include/types.h": "",
        }
    )
    code = repo.write({"src/cart.c": '#include "cart.h"'}).code()
    assert set(Graph("component", code.units, code.links).edges) == {
        ("src", "include"),
        ("include/all", "include"),
    }


def test_a_keyword_macro_before_a_constructor(repo):
    source = "struct A {\n  FMT_CONSTEXPR A(int a)\n      : size(a), padding(0) {}\n};\nFMT_CONSTEXPR FMT_INLINE auto f() -> int { return 1; }"
    facts = repo.write({"a.h": source}).code().files["a.h"]
    assert ([[each.name for each in found.methods] for found in facts.classes], facts.unparsed) == (
        [["f"], ["A"]],
        0,
    )


def test_methods_that_spell_their_namespace_join_their_class(repo):
    header = "namespace lib { class Cart LIB_FINAL : public Base { int items; void add() LIB_OVERRIDE;\nLIB_NO_COPY (Cart)\n}; }"
    source = '#include "cart.h"\nvoid lib::Cart::add() { items++; }\nvoid lib::start() {}'
    user = '#include "cart.h"\nvoid buy(lib::Cart cart) { cart.add(); }'
    code = repo.write({"cart.h": header, "cart.cc": source, "shop.cc": user}).code()
    cart, *_, shop = code.classes
    assert (cart.name, cart.facts.fields, shop.uses) == ("cart.cc::Cart", ["items"], {"cart.cc::Cart"})
    assert [(method.name, method.fields) for method in cart.facts.methods] == [("add", {"items"})]
    assert not code.files["cart.h"].unparsed
