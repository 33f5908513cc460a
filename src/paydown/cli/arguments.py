"""The commands and their options. It imports nothing heavy, so that --help is instant."""

import os
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace

TYPE_CHECKING = False  # importing `typing` would slow --help
if TYPE_CHECKING:
    from typing import Any

_PATH_HELP = "the folder to analyse (default: .)"
_SUBJECT_HELP = "an id, a name or a path"


def parse(words: list[str]) -> Namespace:
    if not words or words[0] not in (*_COMMANDS, "-h", "--help", "--version"):
        if len(words) > 1 and not (
            words[0].startswith("-") or words[1].startswith("-") or os.path.exists(words[0])
        ):
            build_parser()[0].error(
                f"'{words[0]}' is neither a folder nor a command ({', '.join(_COMMANDS)})"
            )
        words = ["analyze", *words]
    parser, commands = build_parser(words[0] if words[0] in _COMMANDS else None)
    if words[0] not in commands:
        return parser.parse_args(words)
    return commands[words[0]].parse_intermixed_args(words[1:], Namespace(command=words[0], version=False))


def build_parser(only: str | None = None) -> tuple[ArgumentParser, dict[str, ArgumentParser]]:
    parser = ArgumentParser(
        prog="paydown",
        description="Tells a team which technical debt to pay down first, and how.",
        epilog="`paydown PATH` is short for `paydown analyze PATH`. "
        "Exit status: 0 done, 1 the gate failed, 2 could not do the job.",
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    group = parser.add_subparsers(dest="command", metavar="COMMAND")
    commands = {}
    for name, (purpose, add_options) in _COMMANDS.items():
        if only not in (None, name):
            continue
        commands[name] = group.add_parser(
            name, help=purpose, description=purpose[0].upper() + purpose[1:] + "."
        )
        add_options(commands[name])
        commands[name].add_argument(
            "--output", metavar="FILE", help="write here instead of to standard output"
        )
    return parser, commands


def _analyze(parser: ArgumentParser) -> None:
    _on_a_folder(parser, "text", "json", "csv", "markdown", "html", "sarif", "gitlab")
    parser.add_argument("--open", action="store_true", help="show the HTML report in a browser")
    parser.add_argument("--trend", action="store_true", help="add the trend to the HTML report")
    parser.add_argument(
        "--top", type=_positive, default=10, metavar="N", help="places in text and Markdown (default: 10)"
    )


def _serve(parser: ArgumentParser) -> None:
    _asking(parser, folder_first=True)
    parser.add_argument("--port", type=_port, default=0, help="default: any free one")
    parser.add_argument("--open", action="store_true", help="show it in a browser")
    parser.add_argument("--trend", action="store_true", help="add the trend")


def _explain(parser: ArgumentParser) -> None:
    parser.add_argument("subject", metavar="ID", help=_SUBJECT_HELP)
    parser.add_argument("--all", action="store_true", help="leave no line out")
    parser.add_argument("--list", action="store_true", help="only list the findings that match")
    _on_findings(parser)


def _graph(parser: ArgumentParser) -> None:
    _on_a_folder(parser, "csv", "graphml", "dot", "mermaid")
    parser.add_argument(
        "--level", choices=("unit", "component", "file"), default="unit", help="default: unit"
    )


def _plan(parser: ArgumentParser) -> None:
    _on_a_folder(parser, "text", "json")
    parser.add_argument(
        "--cost", choices=("effort", "lines"), default="effort", help="effort makes inheritance dear"
    )
    parser.add_argument(
        "--top", type=_positive, default=10, metavar="N", help="steps to simulate and show (default: 10)"
    )
    parser.add_argument(
        "--time-limit", type=_positive, default=18, metavar="SECONDS", help="for all tangles (default: 18)"
    )


def _simulate(parser: ArgumentParser) -> None:
    _on_a_folder(parser, "text", "json")
    pairs: dict[str, Any] = {"nargs": 2, "action": "append", "default": []}
    parser.add_argument(
        "--cut", metavar=("A", "B"), help="remove the dependency of A on B; repeatable", **pairs
    )
    parser.add_argument("--move", metavar=("UNIT", "COMPONENT"), help="move a unit; repeatable", **pairs)
    parser.add_argument("--level", choices=("unit", "component"), help="of --cut, for a name that is both")


def _check(parser: ArgumentParser) -> None:
    _on_a_folder(parser, "text", "json", "markdown", "sarif", "gitlab")
    parser.add_argument(
        "--against", metavar="REV", default="HEAD", help="the change's target branch (default: HEAD)"
    )


def _trend(parser: ArgumentParser) -> None:
    _on_a_folder(parser, "text", "csv", "json")
    parser.add_argument(
        "--every",
        choices=("release", "week", "month", "quarter", "year"),
        help="default: release, or month without any",
    )
    parser.add_argument(
        "--last", type=_positive, default=10, metavar="N", help="points before the present (default: 10)"
    )


def _rate(parser: ArgumentParser) -> None:
    parser.add_argument("subject", metavar="ID", nargs="?", help=f"{_SUBJECT_HELP}; without one, it asks")
    parser.add_argument(
        "rating", metavar="RATING", nargs="?", help="1 (very low) to 5 (very high), or not-a-problem"
    )
    sheets = parser.add_mutually_exclusive_group()
    sheets.add_argument(
        "--import", dest="import_file", metavar="FILE", help="store the ratings in a CSV file"
    )
    sheets.add_argument("--export", metavar="FILE", help="write the stored ratings as CSV")
    _asking(parser, 30)


def _compare(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--labels", action="store_true", help="print the labels, 1 to 10, as CSV instead of asking"
    )
    _asking(parser, 30, folder_first=True)


def _survey(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--since", metavar="WHEN", help="YYYY-MM-DD or a revision (default: the last 30 days of commits)"
    )
    parser.add_argument(
        "--drafts", metavar="FOLDER", help="write an e-mail draft per developer, and an answer sheet"
    )
    _asking(parser, 10, folder_first=True)


def _accept(parser: ArgumentParser) -> None:
    parser.add_argument(
        "subject", metavar="ID", nargs="?", help=f"{_SUBJECT_HELP}; without one, it lists the accepted"
    )
    parser.add_argument("--reason", metavar="TEXT", help="why it is there by design; asked for if left out")
    parser.add_argument("--undo", action="store_true", help="put it back on the list")
    _asking(parser)


def _portfolio(parser: ArgumentParser) -> None:
    parser.add_argument(
        "repositories", metavar="REPOSITORY", nargs="+", help="a folder, a git URL, or a file that lists them"
    )
    parser.add_argument(
        "--format", choices=("text", "csv", "json", "html"), default="text", help="default: text"
    )
    parser.add_argument("--open", action="store_true", help="show the page in a browser")
    parser.add_argument(
        "--scheduler", metavar="ADDRESS", help="a running Dask scheduler (default: start one here)"
    )
    parser.add_argument("--rev", action="append", default=[], help="read this revision of each; repeatable")
    _selecting(parser)


def _evaluate(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths", metavar="PATH", nargs="*", default=["."], help="a project, CSV files or their folder"
    )
    parser.add_argument("--label", metavar="COLUMN", help="the column to predict")
    parser.add_argument(
        "--task", choices=("criticality", "severity"), help="default: severity if a label exceeds 5"
    )
    parser.add_argument("--plots", metavar="FOLDER", help="write a figure for each table here")
    _jobs(parser)


def _on_a_folder(parser: ArgumentParser, *formats: str) -> None:
    parser.add_argument("path", metavar="PATH", nargs="?", default=".", help=_PATH_HELP)
    if formats:
        parser.add_argument("--format", choices=formats, default=formats[0], help=f"default: {formats[0]}")
    _reading(parser)


def _on_findings(parser: ArgumentParser) -> None:
    parser.add_argument("--path", default=".", help=_PATH_HELP)
    _reading(parser)


def _asking(parser: ArgumentParser, count: int = 0, folder_first: bool = False) -> None:
    if folder_first:
        parser.add_argument("path", metavar="PATH", nargs="?", default=SUPPRESS, help="the same as --path")
    if count:
        parser.add_argument(
            "--count",
            type=_positive,
            default=count,
            metavar="N",
            help=f"questions a person (default: {count})",
        )
    parser.add_argument("--rater", metavar="NAME", help="who is judging (default: git's user.name)")
    _on_findings(parser)


def _reading(parser: ArgumentParser) -> None:
    parser.add_argument("--rev", help="read a git revision instead of the working tree")
    _selecting(parser)


def _selecting(parser: ArgumentParser) -> None:
    parser.add_argument("--include-tests", action="store_true", help="analyse tests too")
    parser.add_argument(
        "--exclude", action="append", default=[], metavar="GLOB", help="as in .gitignore; repeatable"
    )
    parser.add_argument("--no-history", action="store_true", help="do not read git's history")
    parser.add_argument("--no-cache", action="store_true", help="neither read nor write the cache")
    _jobs(parser)


def _jobs(parser: ArgumentParser) -> None:
    parser.add_argument("--jobs", type=_positive, metavar="N", help="processes (default: one per core)")


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) >= 1 << 16:
        raise ArgumentTypeError(f"'{text}' is no port")
    return int(text)


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"'{text}' is not a whole number from 1 up")
    return int(text)


_COMMANDS = {
    "analyze": ("rank the debt", _analyze),
    "explain": ("show a finding's lines, its score and what to do", _explain),
    "graph": ("export the dependency graph", _graph),
    "metrics": ("export the 20 metrics of every class", lambda parser: _on_a_folder(parser, "csv", "json")),
    "plan": ("list the refactoring steps that remove the most debt for their cost", _plan),
    "simulate": ("show the debt after cutting dependencies or moving units", _simulate),
    "check": ("fail if a change brought new debt", _check),
    "trend": ("show the debt over releases or dates", _trend),
    "portfolio": ("compare the debt of many repositories", _portfolio),
    "serve": ("serve the report on this machine, with rating and training", _serve),
    "mcp": ("serve coding agents over standard input and output", _on_a_folder),
    "rate": ("say how much findings matter", _rate),
    "compare": ("say which of two architectural smells is worse", _compare),
    "survey": ("ask developers about the smelly classes that they changed", _survey),
    "accept": ("take debt that is there by design off the list", _accept),
    "train": ("fit the team's models to its feedback", _on_a_folder),
    "evaluate": ("run the papers' experiments on the feedback, or on CSV files", _evaluate),
    "schema": ("print the JSON Schema of `analyze --format json`", lambda parser: None),
}
