"""Builds small projects on disk, and small graphs in memory."""

import io
import os
import subprocess
import sys
import textwrap
from contextlib import redirect_stderr, redirect_stdout
from types import SimpleNamespace

import paydown
from paydown.cli.main import main
from paydown.core.facts import Link, Unit
from paydown.engine.project import Project

DAY = 86_400

CYCLE = {
    "shop/__init__.py": "",
    "shop/cart.py": "from shop.price import price\n\ndef total():\n    return price()\n",
    "shop/price.py": "from shop import cart\n\ndef price():\n    cart.total()\n    return cart.total()\n",
}


class Repository:
    def __init__(self, root):
        self.root = root
        self.clock = 1_600_000_000
        root.mkdir(parents=True, exist_ok=True)

    def write(self, files):
        for name, content in files.items():
            file = self.root / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).encode())
        return self

    def git(self, *arguments, author="Dev One <one@example.com>"):
        name, email = author.removesuffix(">").split(" <")
        identity = {"NAME": name, "EMAIL": email, "DATE": f"{self.clock} +0000"}
        environment = {
            f"GIT_{role}_{key}": value for role in ("AUTHOR", "COMMITTER") for key, value in identity.items()
        }
        done = subprocess.run(
            ["git", *arguments],
            cwd=self.root,
            env=os.environ | environment,
            check=True,
            capture_output=True,
            text=True,
        )
        return done.stdout.strip()

    def commit(self, files=None, message="Change", days=1, **author):
        if not (self.root / ".git").exists():
            self.git("init", "-q", "-b", "main")
        self.clock += days * DAY
        self.write(files or {}).git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", message, **author)
        return self.git("rev-parse", "HEAD")

    def analyze(self, **options):
        return paydown.analyze(self.root, **options)

    def code(self, **options):
        return Project(self.root, **options).code

    def lines(self, **options):
        """The lines behind each edge between units."""
        return {(link.source, link.target): list(link.lines) for link in self.code(**options).links}

    def run(self, *words, answers=""):
        """Runs the command line inside the project."""
        out, err, previous = io.StringIO(), io.StringIO(), os.getcwd()
        os.chdir(self.root)
        keyboard, sys.stdin = sys.stdin, io.StringIO(answers)
        try:
            with redirect_stdout(out), redirect_stderr(err):
                status = main([str(word) for word in words])
        except SystemExit as exit:
            status = exit.code
        finally:
            os.chdir(previous)
            sys.stdin = keyboard
        return SimpleNamespace(status=status, out=out.getvalue(), err=err.getvalue())


def graph_of(weights, sizes=None):
    """Units and links from `{("pkg.A", "pkg.B"): weight}`."""
    units = []
    for name in sorted({name for pair in weights for name in pair} | set(sizes or ())):
        place = tuple(name.split(".")[:-1])
        units.append(
            Unit(
                name, ".".join(place), place, "java", f"{name}.java", 1, (sizes or {}).get(name, 10), "class"
            )
        )
    links = [
        Link(
            source, target, f"{source}.java", f"{target}.java", tuple(range(1000 * row, 1000 * row + weight))
        )
        for row, ((source, target), weight) in enumerate(weights.items(), 1)
    ]
    return units, links


def long_function(lines, version=0):
    return "def work(x):\n" + "".join(f"    if x == {n}: x = step({version})\n" for n in range(lines))
