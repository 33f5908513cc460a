"""Each case lists all of its code smells; near misses have none."""

import pytest
from support import CYCLE

import paydown


def branches(count, indent=8):
    return "".join(f"{' ' * indent}if self.state == {n}: self.state = step{n}()\n" for n in range(count))


def python_class(methods, lines, name="Big", base="", parameters=""):
    body = "".join(f"    def m{n}(self{parameters}):\n{branches(lines)}" for n in range(methods))
    return f"class {name}{base}:\n    state = 0\n{body}"


def controller(name, data_classes):
    fields = "".join(f"Data{n % data_classes} f{n};\n" for n in range(10))
    methods = "".join(f"void m{n}() {{ use(f0, f1, f2); }}\n" for n in range(10))
    data = {f"Data{n}.java": f"class Data{n} {{ int x; int getX() {{ return x; }} }}" for n in range(2)}
    return {f"{name}.java": f"class {name} {{\n{fields}{methods}}}", **data}


SMALL = {f"small{n}.py": python_class(2, 1, "Small") for n in range(8)}


def smells(repo, files):
    return {
        (found.smell, found.criticality, found.origin)
        for found in repo.write(SMALL | files).analyze().findings
    }


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"a.py": python_class(5, 9)}, set()),
        ({"a.py": python_class(6, 8)}, {("complex-class", "low", "rule")}),
        ({"a.py": python_class(10, 8)}, {("complex-class", "medium", "rule")}),
        ({"a.py": python_class(60, 25)}, {("complex-class", "high", "rule"), ("blob", "high", "default")}),
        (
            {
                "a.py": "class P(Protocol):\n"
                + "".join(f"    def m{n}(self):\n        ...\n" for n in range(90))
            },
            set(),
        ),
        ({"a.py": python_class(1, 28)}, set()),
        ({"a.py": python_class(1, 45)}, {("long-method", "medium", "default")}),
        ({"a.py": "def f(\n" + "".join(f"    a{n},\n" for n in range(40)) + "):\n" + branches(9, 4)}, set()),
        (controller("OrderManager", 2), {("blob", "low", "default")}),
        (controller("OrderManager", 1), set()),
        (controller("Orders", 2), set()),
    ],
)
def test_detectors(repo, files, expected):
    assert smells(repo, files) == expected


@pytest.mark.parametrize(
    ("shape", "is_smell"), [({}, True), ({"base": "(Base)"}, False), ({"parameters": ", a, b, c"}, False)]
)
def test_spaghetti_code(repo, shape, is_smell):
    assert (
        ("spaghetti-code", "medium", "rule") in smells(repo, {"a.py": python_class(1, 95, **shape)})
    ) == is_smell


def test_a_procedural_name_adds_to_the_evidence(repo):
    repo.write(SMALL | {"a.py": python_class(1, 70), "b.py": python_class(1, 70, "MakeReport")})
    found = {f.owner: f.intensity for f in repo.analyze().findings if f.smell == "spaghetti-code"}
    assert found == pytest.approx({"a.Big": 71 / 60 - 1, "b.MakeReport": 71 / 60 - 1 + 0.25}, abs=1e-3)


def test_a_blob_says_which_detector_found_it(repo):
    repo.write(SMALL | controller("OrderManager", 2) | {"a.py": python_class(60, 25)})
    blobs = {found.owner: found for found in repo.analyze().findings if found.smell == "blob"}
    assert (blobs["OrderManager"].detectors, blobs["a.Big"].detectors) == (("rule",), ("model",))
    assert sum(blobs["a.Big"].probabilities.values()) == pytest.approx(1, abs=1e-3)


def test_a_class_is_one_entry_and_low_findings_are_none(repo):
    out = repo.write(SMALL | {"a.py": python_class(30, 50), "b.py": python_class(6, 8)}).run().out
    (entry,) = [line for line in out.splitlines() if line[:3].strip().rstrip(".").isdecimal()]
    assert all(part in entry for part in ("a.Big", "blob", "complex class", "30 long methods"))


def test_functions_outside_classes_are_not_called_a_class(repo):
    body = "".join(f"if (x > {n}) {{ int v{n} = x;\n x -= v{n};\n }}\n" for n in range(120))
    repo.write({f"small{n}.c": f"void small{n}(void) {{}}" for n in range(8)})
    out = repo.write({"a.c": "".join(f"void {name}(int x) {{\n{body}}}\n" for name in "fgh")}).run().out
    (entry,) = [line for line in out.splitlines() if line.startswith(" 1. a.c: ")]
    assert set(entry.partition(": ")[2].split(", ")) == {"complex file", "3 long functions"}


def test_explain_shows_what_drove_the_model(repo):
    repo.write(SMALL | {"a.py": python_class(1, 45)})
    out = repo.run("explain", "Big.m0").out
    assert (
        "code lines: 46 (raises it)" in out
        and "origin: default" in out
        and "Extract lines" in out
        and "WMC=46" in out
    )


def test_the_same_smell_ranks_higher_where_the_work_is(repo):
    repo.commit(SMALL | CYCLE | {"cold.py": python_class(1, 45), "hot.py": python_class(1, 45)})
    for version in range(5):
        repo.commit({"hot.py": python_class(1, 45).replace("step0", f"first{version}")}, days=100)
    analysis = repo.analyze()
    assert [found.elements[0] for found in analysis.findings] == ["hot.Big.m0", "cold.Big.m0", "shop.cart"]
    assert analysis.hotspots[0].path == "hot.py" and sum(
        spot.interest for spot in analysis.hotspots
    ) == pytest.approx(100)


def test_persistence_counts_the_latest_minor_releases(repo):
    long, short = python_class(1, 45), python_class(1, 5)
    for tag, source in [
        ("v1.0", long),
        ("v1.1", short),
        ("v1.2.0", long),
        ("v1.2.1", long),
        ("2.0rc1", long),
        ("v2.0", long),
    ]:
        repo.commit(SMALL | {"a.py": source + f"# {tag}"})
        repo.git("tag", "-am", tag, tag) if tag == "v2.0" else repo.git("tag", tag)
    repo.git("mv", "a.py", "b.py")
    repo.commit()
    rows = {row.name: row for row in paydown.class_metrics(repo.root)}
    assert (
        2,
        pytest.approx(46 / 30 - 1, abs=1e-3),
        0,
    ) == (rows["b.Big"].PERS, rows["b.Big"].SEV, rows["small0.Small"].PERS)


def scattered(names, save, load=0):
    return {
        f"{name}.java": f"class {name} {{\n int save() {{ return {save}; }}\n int load() {{ return {load}; }}\n}}"
        for name in names
    }


def shotguns(repo):
    return {found.elements[0]: found for found in repo.analyze().findings if found.smell == "shotgun-surgery"}


def test_shotgun_surgery(repo):
    for version in range(4):
        assert version == 0 or not shotguns(repo)
        repo.commit(scattered("ABCDE", version))
    for version in range(2):  # now only 3 of A.save's 5 changes are shared
        repo.commit(scattered("A", 10 + version))
    found = shotguns(repo)
    assert set(found) == set("BCDE") and found["B"].location.line == 2
    assert [(p.method, p.changes, p.confidence) for p in found["B"].partners] == [
        (f"{name}.save", 3, 1) for name in "ACDE"
    ]


def test_shotgun_surgery_looks_less_far_back_where_there_is_too_much_to_read(repo, monkeypatch):
    for version in range(9):
        repo.commit(scattered("ABCDE", version), days=80)
    monkeypatch.setattr("paydown.smells.shotgun_surgery.MOST_LINES", 5 * 5 * 4)  # five commits of five files
    assert "save changed 5 times in 365 days" in shotguns(repo)["A"].message


@pytest.mark.parametrize(
    "versions",
    [
        [scattered("ABCD", n) for n in range(5)],
        [scattered("ABCDE", save, load) for save, load in [(0, 0), (1, 0), (1, 1), (2, 1), (2, 2)]],
        [scattered("ABCDE", " " * n + "0") for n in range(5)],
        [scattered([f"C{c}" for c in range(31)], n) for n in range(5)],
    ],
    ids=["three partners", "files but not methods", "reformatting", "bulk"],
)
def test_no_shotgun_surgery(repo, versions):
    for files in versions:
        repo.commit(files)
    assert not shotguns(repo)
