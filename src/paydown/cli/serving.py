"""`serve`."""

import socket
import webbrowser
from argparse import Namespace

import uvicorn

from paydown.engine.judging import Judging
from paydown.engine.project import Project
from paydown.engine.tracking import trend
from paydown.server.app import make_app


def serve(project: Project, arguments: Namespace) -> str:
    with socket.create_server(("127.0.0.1", arguments.port)) as listener:
        port = listener.getsockname()[1]
        app = make_app(Judging(project, arguments.rater), trend(project) if arguments.trend else [], port)
        print(f"Serving at http://127.0.0.1:{port}/ until Ctrl-C.", flush=True)
        if arguments.open:
            webbrowser.open(f"http://127.0.0.1:{port}/")
        uvicorn.Server(uvicorn.Config(app, log_level="warning", proxy_headers=False, ws="none")).run(
            [listener]
        )
    return ""
