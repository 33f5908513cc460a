"""Rebuilds a shipped model from labelled data, and prints its cross-validated scores."""

import argparse
from importlib import import_module
from pathlib import Path

from paydown.core.errors import PaydownError

_MODELS = ("severity",)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m paydown.training", description=__doc__)
    parser.add_argument("model", choices=_MODELS)
    parser.add_argument("data", type=Path, help="the labelled data, laid out as in docs/models.md")
    parser.add_argument(
        "--output", type=Path, default=Path(__file__).parents[1] / "models", help="the model's folder"
    )
    arguments = parser.parse_args()
    try:
        print(import_module(f"paydown.training.{arguments.model}").rebuild(arguments.data, arguments.output))
    except PaydownError as error:
        parser.exit(2, f"{error}\n")


if __name__ == "__main__":
    main()
