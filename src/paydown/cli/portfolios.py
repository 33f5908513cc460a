"""`portfolio`."""

from argparse import Namespace
from collections.abc import Sequence
from importlib.util import find_spec

from paydown.cli.terminal import tell
from paydown.core.cache import Cache, cache_key, default_folder
from paydown.core.errors import PaydownError
from paydown.core.result import SCHEMA_VERSION
from paydown.core.workers import available_cores
from paydown.engine.checkout import Options
from paydown.portfolio.figure import render_figure
from paydown.portfolio.listing import read_jobs
from paydown.portfolio.model import Job, Outcome, Row
from paydown.portfolio.table import densest_first, label, render_csv, render_text
from paydown.reports.data import json_text


def portfolio(arguments: Namespace) -> tuple[str, int]:
    jobs = read_jobs(arguments.repositories, arguments.rev)
    if find_spec("distributed") is None:
        raise PaydownError("`portfolio` needs Dask. In Paydown's folder, run: pip install '.[portfolio]'")
    rows = densest_first(_run(jobs, arguments))
    if arguments.format == "json":
        text = json_text({"schema": SCHEMA_VERSION, "rows": rows})
    else:
        render = {"text": render_text, "csv": render_csv, "html": render_figure}
        text = render["html" if arguments.open else arguments.format](rows)
    return text, 0 if any(row.error is None for row in rows) else 2


def _run(jobs: Sequence[Job], arguments: Namespace) -> list[Row]:
    from paydown.portfolio.cluster import connect, run_jobs

    options: Options = {
        "include_tests": arguments.include_tests,
        "exclude": arguments.exclude,
        "history": not arguments.no_history,
        "cache": not arguments.no_cache,
        "jobs": 1,
    }
    # Apart from the analyses' own cache, which a long run would push these out of.
    finished = Cache(None if arguments.no_cache else default_folder() / "portfolio")
    keys = {job: cache_key(ascii((job, options))) for job in jobs}
    earlier = {job: finished.load(keys[job], Outcome) for job in jobs}
    outcomes: dict[Job, Outcome] = {}
    with connect(arguments.scheduler, min(arguments.jobs or available_cores(), len(jobs))) as client:
        for job, outcome in run_jobs(client, earlier, options, lambda message: tell([message])):
            outcomes[job] = outcome
            if outcome.stamp:
                finished.store(keys[job], outcome)
            note = " (as before)" * (outcome == earlier[job])
            tell(
                f"[{len(outcomes)}/{len(jobs)}] {label(row)}{note}{' failed' * bool(row.error)}"
                for row in outcome.rows
            )
    return [row for job in jobs for row in outcomes[job].rows]
