"""The routes. They run one at a time on the event loop, as one person uses them and they share one project."""

import secrets
from collections.abc import Awaitable, Callable, Sequence
from typing import Annotated

import msgspec
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from paydown.core.changes import Point
from paydown.core.errors import PaydownError
from paydown.core.result import Finding, Tangle
from paydown.engine.judging import Judging
from paydown.feedback.records import Outcome
from paydown.feedback.store import Store
from paydown.learning.stored import retrain
from paydown.page.data import page_data
from paydown.page.document import render_page
from paydown.reports.training import training_lines
from paydown.server.guard import Guard

_HEADERS = {"Cache-Control": "no-store", "X-Frame-Options": "DENY", "X-Content-Type-Options": "nosniff"}


class Body(msgspec.Struct, forbid_unknown_fields=True):
    id: str = ""
    other: str = ""
    rating: Annotated[int, msgspec.Meta(ge=0, le=5)] | None = None
    worse: Outcome | None = None
    reason: str = ""
    skipped: list[list[str]] = []


def make_app(judging: Judging, points: Sequence[Point], port: int) -> ASGIApp:
    token, project = secrets.token_urlsafe(32), judging.project
    judging.features  # noqa: B018  (now, so that the first question is quick)

    def item(name: str) -> Finding | Tangle:
        if name not in judging.items:
            raise PaydownError(f"No finding has the id '{name}'.")
        return judging.items[name]

    def rate(body: Body) -> None:
        if body.rating is None:
            raise PaydownError("The rating is missing.")
        judging.rate(item(body.id), body.rating)

    def compare(body: Body) -> None:
        if body.worse is None or body.id == body.other:
            raise PaydownError("A comparison takes two findings and an answer.")
        judging.compare(item(body.id), item(body.other), body.worse)

    def next_to_rate(body: Body) -> list[str]:
        found = judging.next_to_rate({name for names in body.skipped for name in names})
        return [found.id] if found else []

    def train(body: Body) -> list[str]:
        models, verdicts, _ = retrain(Store(project.tree.root))
        return training_lines(verdicts, models)

    async def page(request: Request) -> Response:
        return HTMLResponse(render_page(page_data(project, points), token), headers=_HEADERS)

    actions: dict[str, Callable[[Body], object]] = {
        "data": lambda body: page_data(project, points),
        "rate": rate,
        "compare": compare,
        "accept": lambda body: judging.accept(item(body.id), body.reason),
        "next-to-rate": next_to_rate,
        "next-to-compare": lambda body: [
            each.id for each in judging.next_to_compare(set(map(frozenset, body.skipped))) or ()
        ],
        "train": train,
    }
    routes = [Route(f"/api/{name}", _endpoint(action), methods=["POST"]) for name, action in actions.items()]
    return Guard(Starlette(routes=[Route("/", page), *routes]), port, token)


def _endpoint(action: Callable[[Body], object]) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        try:
            result = action(msgspec.json.decode(await request.body(), type=Body))
        except (PaydownError, OSError, msgspec.DecodeError) as error:
            return PlainTextResponse(str(error), 400, _HEADERS)
        return Response(msgspec.json.encode(result), headers=_HEADERS, media_type="application/json")

    return endpoint
