import pytest

from paydown.engine.project import Project


def kinds(repo):
    return {(link.source, link.target): link.kind for link in repo.code().links}


def test_weight_is_the_lines_that_use_what_was_imported(repo):
    user = """\
        import pkg.a, pkg.b
        from pkg.c import thing as renamed
        from pkg.d import *
        from . import e
        pkg.a.one(pkg.a.two)
        pkg.b.one()
        def shadows(renamed):
            return renamed, [starred for starred in renamed]
        def uses(x: "renamed.Part" = starred):
            "renamed"
            return f"{renamed}", dict(renamed=1), x.renamed
        """
    repo.write({f"pkg/{name}.py": "" for name in ("__init__", "a", "b", "c", "e")})
    assert repo.write({"pkg/d.py": "starred = 1", "pkg/user.py": user}).lines() == {
        ("pkg.user", "pkg.a"): [5],
        ("pkg.user", "pkg.b"): [6],
        ("pkg.user", "pkg.c"): [9, 11],
        ("pkg.user", "pkg.d"): [9],
        ("pkg.user", "pkg.e"): [4],
    }


@pytest.mark.parametrize(
    ("statement", "kind"),
    [
        ("if TYPE_CHECKING:\n    import a", "type-only"),
        ("if typing.TYPE_CHECKING:\n    def f():\n        import a", "type-only"),
        ("if not TYPE_CHECKING:\n    pass\nelse:\n    import a", "type-only"),
        ("if TYPE_CHECKING:\n    pass\nelse:\n    import a", "runtime"),
        ("if TYPE_CHECKING or x:\n    import a", "runtime"),
        ("try:\n    import a\nexcept ImportError:\n    a = None", "runtime"),
        ("def f():\n    import a", "lazy"),
        ("if TYPE_CHECKING:\n    import a\ndef f():\n    import a", "lazy"),
    ],
)
def test_edge_kinds(repo, statement, kind):
    repo.write({"a.py": "import b", "b.py": statement})
    assert kinds(repo) == {("a", "b"): "runtime", ("b", "a"): kind}
    assert [finding.lazy for finding in repo.analyze().findings] == {
        "type-only": [],
        "lazy": [True],
        "runtime": [False],
    }[kind]


def test_a_loop_through_a_reexport(repo):
    repo.write(
        {
            "p/__init__.py": "from .a import A\nfrom .b import B",
            "p/a.py": "from p import B",
            "p/b.py": "B = 1",
        }
    )
    assert [finding.elements for finding in repo.analyze().findings] == [("p", "p.a")]


@pytest.mark.parametrize(
    ("files", "edges"),
    [
        ({"src/p/__init__.py": "", "src/p/a.py": "from . import b", "src/p/b.py": ""}, {("p.a", "p.b")}),
        ({"p/__init__.py": "", "p/loose/a.py": "import p.loose.b", "p/loose/b.py": ""}, {("p.loose.a", "p.loose.b")}),
        ({"ns/one/__init__.py": "import ns.two", "ns/two/__init__.py": ""}, {("ns.one", "ns.two")}),
        ({"backend/app/a.py": "from app.db import x", "backend/app/db.py": ""}, {("app.a", "app.db")}),
        ({"shop/shop/__init__.py": "", "shop/shop/a.py": "import shop.b", "shop/shop/b.py": ""}, {("shop.a", "shop.b")}),
        ({"src/a.py": "from src.b import x", "src/b.py": ""}, {("src.a", "src.b")}),
        ({"scripts/run.py": "import helper, json", "scripts/helper.py": "", "scripts/json.py": ""}, {("scripts.run", "scripts.helper")}),
        ({"p/__init__.py": "", "p/redis.py": "import redis", "p/a.py": "import redis"}, set()),
        ({"p/__init__.py": "", "p/a.py": "from . import fast", "p/fast.pyx": ""}, set()),
        (
            {"x/pyproject.toml": "", "x/src/ns/a.py": "import ns.b", "y/pyproject.toml": "", "y/src/ns/b.py": ""},
            {("ns.a", "ns.b")},
        ),
        (
            {f"{p}/{n}": c for p in "xy" for n, c in {"setup.cfg": "", "app/__init__.py": "", "app/a.py": "import app"}.items()},
            {("app.a@x", "app@x"), ("app.a@y", "app@y")},
        ),
    ],
)  # fmt: skip
def test_layouts(repo, files, edges):
    assert set(repo.write(files).lines()) == edges


def test_a_package_analysed_alone_keeps_its_import_names(repo):
    repo.write({"p/__init__.py": "", "p/q/__init__.py": "", "p/q/a.py": "import p.q.b", "p/q/b.py": ""})
    assert [(link.source, link.target) for link in Project(repo.root / "p" / "q").code.links] == [
        ("p.q.a", "p.q.b")
    ]


def test_classes_are_found_through_reexports(repo):
    repo.write(
        {
            "p/__init__.py": "from .base import Base",
            "p/base.py": "class Base:\n    def run(self): pass",
            "p/user.py": "import p\nclass User(p.Base):\n    def go(self, other: p.Base):\n        other.run()",
        }
    )
    user = next(found for found in repo.code().classes if found.name == "p.user.User")
    assert (user.uses, user.accesses()) == ({"p.base.Base"}, [(4, "p.base.Base", "run", True)])
    assert [link.inheritance for link in repo.code().links if link.source == "p.user"] == [True]


def test_counts(repo):
    source = '''\
        """Not code."""
        seen = []
        def remember(x):
            seen.append(x)
        class Account:
            LIMIT = 1
            def __init__(self):
                self.balance = self.owner = 0

            def pay(self, amount):
                # not code
                for i in range(amount):
                    if i and amount:
                        self.balance -= 1
                    elif i:
                        self.close()
            def close(self): ...
        '''
    module, account = (found.facts for found in repo.write({"bank.py": source}).code().classes)
    pay = account.methods[1]
    assert (module.loc, module.fields, module.methods[0].fields) == (3, ["seen"], {"seen"})
    assert (account.loc, account.fields, account.constants) == (11, ["balance", "owner"], 1)
    assert [method.role for method in account.methods] == ["constructor", "method", "abstract"]
    assert (pay.loc, pay.parameters, pay.complexity, pay.nesting, pay.variables, pay.loops) == (
        6,
        1,
        5,
        2,
        1,
        1,
    )
    assert (pay.fields, pay.own_calls, pay.other_calls) == ({"balance"}, {"close"}, {"range"})


def test_the_documentation_of_a_parameter_is_no_code(repo):
    source = '''
        def get(
            # why
            path: Annotated[
                str,
                Doc(
                    """
                    Where to look.
                    """
                ),
            ],
        ):
            return Doc(
                path
            )
    '''
    (method,) = repo.write({"a.py": source}).code().files["a.py"].classes[0].methods
    assert (method.loc, method.header_lines) == (8, 5)
