"""The commands and their options. It imports nothing heavy, so that --help is instant."""

import argparse
import os


def parse(words: list[str]) -> argparse.Namespace:
    parser, commands = build_parser()
    if not words or words[0] not in (*commands, "-h", "--help", "--version"):
        if len(words) > 1 and not any(word.startswith("-") or os.path.exists(word) for word in words[:1]):
            parser.error(f"'{words[0]}' is neither a folder nor a command ({', '.join(commands)})")
        words = ["analyze", *words]
    return parser.parse_args(words)


def build_parser() -> tuple[argparse.ArgumentParser, dict[str, argparse.ArgumentParser]]:
    parser = argparse.ArgumentParser(
        prog="paydown",
        description="Tells a team which technical debt to pay down first, and how.",
        epilog="`paydown PATH` is short for `paydown analyze PATH`. Exit status: 0 done, 2 could not do the job.",
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(
        name: str, purpose: str, formats: tuple[str, ...] = (), subject: str = ""
    ) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=purpose, description=purpose.capitalize() + ".")
        if subject:
            added.add_argument("subject", metavar="ID", help=subject)
            added.add_argument("--path", default=".", help="the folder to analyse (default: .)")
        else:
            added.add_argument(
                "path", metavar="PATH", nargs="?", default=".", help="the folder to analyse (default: .)"
            )
        if formats:
            added.add_argument("--format", choices=formats, default=formats[0], help=f"default: {formats[0]}")
        added.add_argument("--output", metavar="FILE", help="write here instead of to standard output")
        _add_source_options(added)
        return added

    analyze = command("analyze", "rank the debt", ("text", "json", "csv"))
    analyze.add_argument(
        "--top", type=_positive, default=10, metavar="N", help="places to show in text (default: 10)"
    )
    explain = command(
        "explain", "show a finding's lines, its score and what to do", subject="an id, a name or a path"
    )
    explain.add_argument("--all", action="store_true", help="leave no line out")
    graph = command("graph", "export the dependency graph", ("csv", "graphml", "dot", "mermaid"))
    graph.add_argument("--level", choices=("unit", "component", "file"), default="unit", help="default: unit")
    command("metrics", "export the 20 metrics of every class", ("csv", "json"))
    commands.add_parser("schema", help="print the JSON Schema of `analyze --format json`").set_defaults(
        output=None
    )
    return parser, dict(commands.choices)


def _add_source_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("what to read")
    group.add_argument("--rev", help="a git revision instead of the working tree")
    group.add_argument("--include-tests", action="store_true", help="analyse tests too")
    group.add_argument(
        "--exclude", action="append", default=[], metavar="GLOB", help="as in .gitignore; repeatable"
    )
    group.add_argument("--no-history", action="store_true", help="do not read git's history")
    group.add_argument("--no-cache", action="store_true", help="neither read nor write the cache")
    group.add_argument("--jobs", type=_positive, metavar="N", help="processes (default: one per core)")


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number from 1 up")
    return int(text)
