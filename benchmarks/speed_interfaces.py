"""Every command, the Python API, the MCP tools and the server, from an empty cache and from a full one."""

import asyncio
import json
import re
import shutil
import subprocess
import sys
import time
from urllib.request import ProxyHandler, Request, build_opener

import psutil
from mcp import Client, StdioServerParameters
from timing import PAYDOWN, Cost, row, watching_memory

from paydown.feedback.store import FOLDER


def interfaces(bench, subject):
    def timed(label, command, answers="", allowed=(0,)):
        def run():
            shutil.rmtree(bench.scratch / "drafts", ignore_errors=True)
            return bench.run(command, answers, lambda status, output: status in allowed)

        bench.clear_cache()
        row(subject.title, label, run(), *bench.in_turns(run))

    folder, finding = subject.folder, subject.analysis.findings[0]
    on_path, link = ["--path", folder], subject.analysis.links[0]
    reading = {f"analyze --format {kind}": [] for kind in ("text", "json", "html", "sarif")}
    reading |= {"graph": [], "metrics": [], "plan": []}
    reading["simulate"] = ["--cut", link.source, link.target, "--level", "unit"]
    for words, options in (reading | ({"trend": []} if subject.has_history else {})).items():
        timed(f"`{words}`", [*PAYDOWN, *words.split(), folder, *options])
    timed("`explain`", [*PAYDOWN, "explain", finding.id, *on_path])
    if subject.has_history:
        timed("`check`", [*PAYDOWN, "check", folder], allowed=(0, 1))
        timed("`survey`", [*PAYDOWN, "survey", folder, "--drafts", "drafts"])
    timed("`portfolio`", [*PAYDOWN, "portfolio", folder])
    timed("`schema`", [*PAYDOWN, "schema"])
    for function in ("analyze", "class_metrics"):
        program = f"import paydown, sys; paydown.{function}(sys.argv[1])"
        timed(f"`paydown.{function}`", [sys.executable, "-c", program, folder])
    for label, cold, warm in (*asyncio.run(_tools(bench, subject)), *_server(bench, subject)):
        row(subject.title, label, cold, warm)
    # These store feedback, which would change the rows above.
    timed("`compare`, 5 answers", [*PAYDOWN, "compare", folder], "1\n" * 5, allowed=(0, 2))
    timed("`rate`, 10 answers", [*PAYDOWN, "rate", *on_path], "1\n5\n2\n4\n3\n" * 2)
    timed("`train`", [*PAYDOWN, "train", folder])
    timed("`evaluate`", [*PAYDOWN, "evaluate", folder], allowed=(0, 2))
    timed("`accept`", [*PAYDOWN, "accept", finding.id, *on_path, "--reason", "timing"])
    shutil.rmtree(folder / FOLDER)


async def _tools(bench, subject):
    link = subject.analysis.links[0]
    calls = {
        "top_debt": {},
        "file_debt": {"path": subject.largest},
        "explain": {"finding": subject.analysis.findings[0].id},
        "plan": {},
        "simulate": {"cuts": [[link.source, link.target]]},
    } | ({"check": {}} if subject.has_history else {})
    server = StdioServerParameters(
        command=PAYDOWN[0], args=["mcp", str(subject.folder)], env=bench.environment
    )
    rows = []
    async with Client(server) as client:
        for tool, arguments in calls.items():
            bench.clear_cache()
            waits = []
            for _ in range(2):
                with watching_memory(psutil.Process().children()[-1].pid) as peaks:
                    began = time.perf_counter()
                    if (result := await client.call_tool(tool, arguments)).is_error:
                        sys.exit(result.content[0].text)
                    waits.append(Cost(time.perf_counter() - began, max(peaks)))
            rows.append((f"MCP `{tool}`", *waits))
    return rows


def _server(bench, subject):
    bench.clear_cache()
    cold, warm = _session(bench, subject), _session(bench, subject)
    return [(f"`serve`: {label}", cold[label], warm[label]) for label in cold]


def _session(bench, subject):
    costs, opener = {}, build_opener(ProxyHandler({}))
    with subprocess.Popen(
        [*PAYDOWN, "serve", subject.folder], env=bench.environment, stdout=subprocess.PIPE, text=True
    ) as server:

        def timed(label, action):
            with watching_memory(server.pid) as peaks:
                began = time.perf_counter()
                result = action()
                costs[label] = Cost(time.perf_counter() - began, max(peaks))
            return result

        def post(route, **body):
            request = Request(f"{url}api/{route}", json.dumps(body).encode(), {"x-paydown-token": token})
            return json.load(opener.open(request))

        try:
            url = timed("start", lambda: re.search(r"http\S+", server.stdout.readline())[0])
            page = timed("page", lambda: opener.open(url).read().decode())
            token = re.search(r'paydown-token" content="(.*?)"', page)[1]
            asked = timed("question", lambda: post("next-to-rate"))
            timed("rating", lambda: post("rate", id=asked[0], rating=3))
        finally:
            server.terminate()
    return costs
