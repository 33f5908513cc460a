"""Java resolves only the files that an edit can reach. That must never show in a result."""

from importlib import import_module

from hypothesis import given, settings
from hypothesis import strategies as st

link = import_module("paydown.languages.java.link")  # the package has a function of that name

TYPES = st.sampled_from(["One", "Two", "Thing", "Fresh"])
FIXED = {
    "a/One.java": "package a; public class One { public void go() {} }",
    "a/Two.java": "package a; public class Two { public void go() {} }",
    "b/Thing.java": "package b; public class Thing { public void go() {} }",
    "c/Thing.java": "package c; public class Thing { public void go() {} }",
    "a/Child.java": "package a; class Child extends Source { void run() {\nmake().go();\nheld.go(); } }",
    "a/Caller.java": "package a; class Caller { void run(Child c) {\nc.make().go(); } }",
    "a/Reader.java": "package a; class Reader { void run(Child c) {\nc.held.go(); } }",
    "a/Lambda.java": "package a; class Lambda { Action a =\nx -> x.go(); }",
    "a/Builder.java": "package a; class Builder { Object o = new Source(\nx -> x.go()); }",
    "a/Pattern.java": "package a; class Pattern { void run(Object o) { if (o instanceof Pair(var x))\nx.go(); } }",
}
PARTS = {
    "imports": st.sampled_from(
        [
            "",
            "import b.Thing;",
            "import c.Thing;",
            "import b.*;",
            "import c.Thing; import b.Thing;",
            "import b.Thing; import c.Thing;",
        ]
    ),
    "base": st.sampled_from(["", "extends One", "extends Thing"]),
    "method": st.just("") | TYPES.map("{} make() {{ return null; }}".format),
    "field": st.tuples(st.sampled_from(["", "private"]), TYPES).map(
        lambda words: "{} {} held;".format(*words)
    ),
    "taken": TYPES,
    "nested": st.sampled_from(
        ["", "class One { void go() {} }", "class Fresh extends Two {}", "class Unused {}"]
    ),
    "action": TYPES,
    "part": TYPES,
    "fresh": st.sampled_from(
        [
            "",
            "class Fresh extends One {}",
            "class Fresh extends Two {}",
            "class Fresh { void go() {} }",
            "class Thing extends Two {}",
        ]
    ),
}


def sources(parts):
    return {
        "a/Source.java": "package a; {imports} class Source {base} {{ {method} {field} {nested} Source(java.util.function.Consumer<{taken}> c) {{}} }}".format(
            **parts
        ),
        "a/Action.java": "package a; interface Action {{ void act({action} x); }}".format(**parts),
        "a/Fresh.java": "package a; {fresh}".format(**parts),
        "a/Pair.java": "package a; record Pair({part} left) {{}}".format(**parts),
    }


@settings(max_examples=40)
@given(st.fixed_dictionaries(PARTS), st.data())
def test_warm_equals_cold_after_declarations_change(repo, parts, data):
    repo.write(FIXED | sources(parts)).code()
    for name in data.draw(st.permutations(list(PARTS))):
        parts[name] = data.draw(PARTS[name])
        repo.write(sources(parts))
        if not parts["fresh"]:
            (repo.root / "a/Fresh.java").unlink()
        assert repo.code() == repo.code(cache=False)


def test_a_new_method_resolves_only_the_files_that_name_it(repo, monkeypatch):
    parts = dict.fromkeys(PARTS, "") | {"taken": "One", "action": "One", "part": "One"}
    repo.write(FIXED | sources(parts)).code()
    resolved, resolve = [], link._resolve
    monkeypatch.setattr(
        link, "_resolve", lambda known, paths: resolved.extend(paths) or resolve(known, paths)
    )
    assert repo.write(sources(parts | {"method": "Two make() { return null; }"})).lines()[
        "a.Caller", "a.Two"
    ] == [2]
    assert resolved == ["a/Caller.java", "a/Child.java", "a/Source.java"]


def test_shards_change_nothing(repo):
    calls = "".join(f"next.next.call{n % 7}();\n" for n in range(2500))
    repo.write(
        {
            f"p{n}/C.java": f"package p{n}; public class C {{ public p{(n + 1) % 9}.C next; class Inner {{ C outer; }} void run() {{\n{calls}}} }}"
            for n in range(9)
        }
    )
    assert sum(len(facts.program) for facts in repo.code().files.values()) > 2 * link._BYTES_PER_SHARD
    assert repo.analyze(jobs=3, cache=False) == repo.analyze(jobs=1, cache=False)
