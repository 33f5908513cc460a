"""Settings, from `paydown.toml` or `[tool.paydown]` in `pyproject.toml`."""

import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from paydown.core.errors import PaydownError

IndexFormula = Literal["default", "paper"]


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Everything a user can choose that changes a result."""

    exclude: tuple[str, ...] = ()
    include_tests: bool = False
    include_generated: bool = False
    include_vendored: bool = False
    history: bool = True
    index: IndexFormula = "default"
    atdi_budget: Annotated[float, msgspec.Meta(ge=0)] | None = None
    """How much one change may raise the index before the gate fails."""


def load_settings(root: Path) -> Settings:
    file = root / "paydown.toml"
    if not file.is_file():
        file = root / "pyproject.toml"
    if not file.is_file():
        return Settings()
    try:
        table = {key.lower().replace("-", "_"): value for key, value in _paydown_table(file).items()}
        return msgspec.convert(
            {key: value.lower() if isinstance(value, str) else value for key, value in table.items()},
            Settings,
        )
    except msgspec.ValidationError as error:
        known = ", ".join(Settings.__struct_fields__)
        raise PaydownError(f"{file}: {error}. The settings are: {known}.") from None
    except (OSError, ValueError, RecursionError) as error:
        raise PaydownError(f"{file} cannot be read as TOML in UTF-8: {error}") from None


def _paydown_table(file: Path) -> dict[str, Any]:
    text = file.read_text(encoding="utf-8-sig", errors="replace")
    shared = file.name == "pyproject.toml"
    if shared and "paydown" not in text:
        return {}  # faults in other tools' tables must not stop an analysis
    match tomllib.loads(text):
        case {"tool": {"paydown": table}}:
            return msgspec.convert(table, dict[str, Any])
        case document:
            return {} if shared else document
