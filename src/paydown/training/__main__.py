"""Rebuilds a shipped model from labelled data, and prints its cross-validated scores."""

import argparse
from importlib import import_module
from pathlib import Path

from paydown.core.errors import PaydownError

_INPUTS = {
    "severity": ("data",),
    "blob": ("data", "sources"),
    "long-method": ("data",),
    "readability": ("ratings",),
    "benchmark": ("projects",),
}
_MEANINGS = {
    "data": "the labelled data, laid out as in docs/models.md",
    "sources": "the folder that MLCQ's source_file column is relative to",
    "ratings": "the folder that holds DatasetBW",
    "projects": "a list of local clones, as `paydown portfolio` reads it",
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m paydown.training", description=__doc__)
    models = parser.add_subparsers(dest="model", required=True)
    for model, inputs in _INPUTS.items():
        command = models.add_parser(model)
        for name in inputs:
            command.add_argument(name, type=Path, help=_MEANINGS[name])
        command.add_argument(
            "--output", type=Path, default=Path(__file__).parents[1] / "models", help="the model's folder"
        )
    arguments = parser.parse_args()
    rebuild = import_module(f"paydown.training.{arguments.model.replace('-', '_')}").rebuild
    try:
        print(rebuild(*(getattr(arguments, name) for name in _INPUTS[arguments.model]), arguments.output))
    except (PaydownError, OSError) as error:
        parser.exit(2, f"{error}\n")


if __name__ == "__main__":
    main()
