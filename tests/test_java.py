"""Each line of `User` ends with the types that it uses, as javac sees it. An unmarked use fails."""

import gc
import re
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paydown.languages.java.symbols import Symbol

LIBRARY = {
    "Base": "public class Base { public Item item; protected Part part() { return null; } public static class Nested {} }",
    "Item": "public class Item { public Part part() { return null; } public Tag tag; public static int MAX; }",
    "Part": "public class Part { public void run() {} public Tag tag() { return null; } }",
    "Tag": "public enum Tag { RED, BLUE; public void show() {} }",
    "Sub": "public class Sub extends Item { public void own() {} }",
    "Box": "public class Box<T> { public T get() { return null; } public <R> Box<R> map(Fn<T, R> f) { return null; } }",
    "Fn": "public interface Fn<A, B> { B apply(A a); }",
    "Pick": "public class Pick { public static Item of(String s) { return null; } public static Part of(int i) { return null; } }",
    "Mark": "public @interface Mark { int level(); }",
    "Pair": "public record Pair(Item left, Part right) {}",
    "Bean": "@lombok.Data @lombok.Builder public class Bean { private Item item; private boolean isOn; }",
}

CASES = {
    "chains": """
        class User { void f(Item item) {  // Item
            item  //
              .part()  // Item
              .tag()  // Part
              .show();  // Tag
            Object o = item;  //
        } }""",
    "receiver and declaring class": """
        class User { void f(Sub sub) {  // Sub
            sub.part();  // Sub Item
            sub.own();  // Sub
            sub.toString();  // Sub
        } }""",
    "tables": """
        class User { Object[][] rows = {  //
            {"a", 1}, {"b", 2}, {"c", 3}, {"d", 4},  //
            {"e", Tag.RED},  // Tag
            {"f", 5},  //
            {"g", 6}, {Pick.of("h"), 7}, {"i", 8},  // Pick
        }; }""",
    "inheritance": """
        class User extends Base {  // Base
            Nested nested;  // Base
            User() { super(); }  // Base
            void f() {  //
                part().run();  // Base Part
                item.tag.show();  // Base Item Tag
                new Runnable() { public void run() { part(); } };  // Base
        } }""",
    "scopes": """
        class User extends Base {  // Base
            void f() {  //
                { String item = ""; item.length(); }  //
                item.part();  // Base Item
            }  //
            <Item> void g(Item hidden) {}  //
            void h() { class Part { void run() {} } new Part().run(); }  //
        }""",
    "var and generics": """
        class User { <T extends Item> void f(Box<Item> box, T bounded, java.util.Map<String, Part[]> map) {  // Box Item Part
            var found = box.get();  // Box
            found.part();  // Item
            bounded.part();  // Item
            for (var entry : map.entrySet())  //
                entry.getValue()[0].run();  // Part
        } }""",
    "lambdas": """
        class User { void f(Box<Item> box, java.util.List<Item> items) {  // Box Item
            box.map(x ->  // Box
                x.part())  // Item
              .get().run();  // Box Part
            items.stream().map(Item::part)  // Item
              .forEach(p -> p.run());  // Part
            items.sort(java.util.Comparator.comparing(x -> x.tag));  // Item
            Fn<Part, Tag> fn =  // Fn Part Tag
                p -> p.tag();  // Part
        } }""",
    "overloads": """
        class User { void f() {  //
            Pick.of("a" + 1).part();  // Pick Item
            Pick.of(1 + 2).run();  // Pick Part
        } }""",
    "switches, patterns and text blocks": '''
        class User { String f(Item item, Object o) {  // Item
            switch (item.tag) {  // Item
                case RED -> {}  // Tag
                default -> {}  //
            }  //
            if (o instanceof Pair(var left, Part right))  // Pair Part
                left.part();  // Item
            switch (o) { case Sub sub when sub != null ->  // Sub
                sub.own();  // Sub
                default -> {} }  //
            return """
                Item.MAX /* "Part"
                """ + Item.MAX;  // Item
        } }''',
    "annotations": """
        @Mark(  // Mark
            level = 1)  // Mark
        class User { java.util.Map<String,  //
            Item> spread; }  // Item""",
    "generated getters": """
        class User { void f(Pair pair, Bean bean) {  // Pair Bean
            pair.left().part();  // Pair Item
            bean.getItem().part();  // Bean Item
            Bean.builder().item(null).build().getItem().part();  // Bean Item
        } }""",
    "comments and imports": """
        import static lib.Item.MAX; import lib.Part;
        /** {@link Part} */ class User { /* Tag */ String s = "Base";
            int limit = MAX;  // Item
        }""",
}


@pytest.mark.parametrize("case", CASES)
def test_uses(repo, case):
    source = "package app; import lib.*;" + textwrap.dedent(CASES[case])
    repo.write({f"lib/{name}.java": f"package lib; {code}" for name, code in LIBRARY.items()})
    expected = {}
    for number, line in enumerate(source.split("\n"), 1):
        for name in re.findall(r"\w+", line.partition("  //")[2]):
            expected.setdefault(f"lib.{name}", []).append(number)
    found = repo.write({"app/User.java": source}).lines()
    assert {target: lines for (user, target), lines in found.items() if user == "app.User"} == expected


def test_permits_is_type_only_and_extends_is_inheritance(repo):
    repo.write(
        {
            "Shape.java": "sealed interface Shape permits Dot {}",
            "Dot.java": "record Dot() implements Shape {}",
        }
    )
    analysis = repo.analyze()
    assert {(link.source, link.kind, link.inheritance) for link in analysis.links} == {
        ("Shape", "type-only", False),
        ("Dot", "runtime", True),
    }
    assert not analysis.findings


def test_a_use_goes_to_the_callers_own_module(repo):
    for module in ("one", "two"):
        repo.write(
            {
                f"{module}/src/main/java/p/Util.java": "package p; public class Util {}",
                f"{module}/src/main/java/{module}/Main.java": f"package {module}; class Main {{ p.Util util; }}",
            }
        )
    assert set(repo.lines()) == {("one.Main", "p.Util@one"), ("two.Main", "p.Util@two")}


def test_java_25(repo):
    repo.write(
        {
            "Hello.java": "import module java.base;\nvoid main() {\n  new Child(1);\n}\n",
            "Child.java": "class Child { Child(int a) { if (a < 0) throw new Error(); super(); int _ = 1; } }",
        }
    )
    assert repo.lines() == {("Hello", "Child"): [3]}
    assert not repo.code().diagnostics


def test_classes_that_inherit_from_each_other_end(repo):
    repo.write(
        {
            "A.java": "class A extends B.X { int a = b; }",
            "B.java": "class B extends A implements B { int b = a; }",
        }
    )
    assert set(repo.lines()) == {("A", "B"), ("B", "A")}


def test_a_process_that_lives_on_keeps_no_classes(repo):
    assert repo.write({"Passing.java": "class Passing extends Thread { Passing next; }"}).analyze().units
    gc.collect()
    assert not [found for found in gc.get_objects() if type(found) is Symbol and found.name == "Passing"]


def test_counts(repo):
    source = """\
        class Account {
            static final int LIMIT = 1;
            int balance, owner;

            // not code
            int balance() { return balance; }
            void pay(int amount, int owner) {
                for (int i = 0; i < amount && amount > LIMIT; i++) {
                    if (owner > 0) this.balance--; else if (i > 1) balance(); else System.out.println();
                }
            }
            class Entry {
                Entry() {}
            }
        }
        """
    account, entry = (found.facts for found in repo.write({"Account.java": source}).code().classes)
    getter, pay = account.methods
    assert (account.loc, account.fields, account.constants, entry.name, entry.loc) == (
        10, ["balance", "owner"], 1, "Account.Entry", 3,
    )  # fmt: skip
    assert (getter.role, entry.methods[0].role) == ("accessor", "constructor")
    assert (pay.loc, pay.parameters, pay.complexity, pay.nesting, pay.variables, pay.loops) == (
        5,
        2,
        5,
        2,
        1,
        1,
    )
    assert (pay.fields, pay.own_calls, pay.other_calls) == ({"balance"}, {"balance"}, {"println"})


@given(
    st.lists(
        st.tuples(
            st.sampled_from("ABC"),
            st.sampled_from("ABC"),
            st.sampled_from(["", "B.next().next();", "new C() {};"]),
        ),
        max_size=4,
    )
)
def test_warm_equals_cold_after_edits_to_bodies_and_signatures(repo, edits):
    for name, returned, body in [(name, "A", "") for name in "ABC"] + edits:
        repo.write({f"{name}.java": f"class {name} {{ static {returned} next() {{\n{body}\n}} }}"})
        assert repo.code() == repo.code(cache=False)
