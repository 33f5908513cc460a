"""The revisions that a trend looks at."""

from datetime import UTC, datetime

from paydown.history.origin import Origin
from paydown.history.releases import Release, read_releases


def choose_moments(origin: Origin, every: str | None, count: int) -> list[Release]:
    """The last releases, or the last commit of each period, and then the analysed commit. Oldest first."""
    log = origin.git().text("rev-list", "--first-parent", "--timestamp", origin.commit, "--").split()
    commits = [
        Release(commit[:10], commit, int(time)) for time, commit in zip(log[::2], log[1::2], strict=True)
    ]
    found = read_releases(origin) if every in (None, "release") else []
    if not found and every != "release":
        ends: dict[str, Release] = {}
        for commit in commits:
            period = _period(datetime.fromtimestamp(commit.time, UTC), every or "month")
            ends.setdefault(period, Release(period, commit.commit, commit.time))
        found = list(ends.values())
    present = next((each for each in found if each.commit == origin.commit), commits[0])
    return [*reversed([each for each in found if each.commit != origin.commit][:count]), present]


def _period(moment: datetime, every: str) -> str:
    if every == "quarter":
        return f"{moment.year}-Q{(moment.month + 2) // 3}"
    return moment.strftime({"week": "%G-W%V", "month": "%Y-%m", "year": "%Y"}[every])
