"""`analyze --format html`, and `--open`."""

import tempfile
import webbrowser
from argparse import Namespace
from pathlib import Path

from paydown.cli.terminal import tell
from paydown.engine.project import Project
from paydown.engine.tracking import trend
from paydown.page.data import page_data
from paydown.page.document import render_page


def html_report(project: Project, arguments: Namespace) -> str:
    return render_page(page_data(project, trend(project) if arguments.trend else []))


def show(page: str, output: str | None) -> None:
    file = Path(output or Path(tempfile.mkdtemp(prefix="paydown-"), "report.html")).resolve()
    file.write_text(page, encoding="utf-8", newline="")
    tell([f"Wrote {file}"])
    webbrowser.open(file.as_uri())
