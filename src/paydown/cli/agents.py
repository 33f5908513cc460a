"""`mcp`: the commands as tools for coding agents. Each call reads the working tree as it is then."""

from argparse import Namespace
from collections.abc import Callable
from threading import Lock

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from paydown.cli.arguments import parse
from paydown.core.errors import PaydownError

_READING = ("path", "rev", "include_tests", "exclude", "no_history", "no_cache", "jobs")
_INSTRUCTIONS = (
    "Technical debt of this repository. Call file_debt before editing a file, and check after editing."
)


def mcp(arguments: Namespace, execute: Callable[[Namespace], tuple[str, int]]) -> str:
    server, busy = MCPServer("paydown", instructions=_INSTRUCTIONS, log_level="WARNING"), Lock()
    tool = server.tool(
        annotations=ToolAnnotations(read_only_hint=True, open_world_hint=False), structured_output=False
    )

    def answer(*words: str, **options: object) -> str:
        """The agent's values are set after parsing, so that none can be taken for an option."""
        shared = {name: getattr(arguments, name) for name in _READING}
        try:
            with busy:
                return execute(Namespace(**vars(parse(list(words))) | shared | options))[0]
        except (PaydownError, OSError) as error:
            raise ToolError(str(error)) from None

    @tool
    def top_debt(count: int = 5) -> str:
        """The totals, and the places to fix first."""
        return answer("analyze", top=max(1, count))

    @tool
    def file_debt(path: str) -> str:
        """The smells of one file, by its path in the repository."""
        return answer("explain", "-", subject=path, list=True)

    @tool
    def explain(finding: str) -> str:
        """The lines behind a finding, why it scores as it does, and what to do. Takes an id, a name or a path."""
        return answer("explain", "-", subject=finding)

    @tool
    def plan(steps: int = 5) -> str:
        """The refactoring steps that remove the most architectural debt for their cost."""
        return answer("plan", top=max(1, steps), time_limit=5)

    @tool
    def simulate(
        cuts: list[tuple[str, str]] | None = None, moves: list[tuple[str, str]] | None = None
    ) -> str:
        """The debt after cutting dependencies (source, target) or moving units (unit, component). Changes no file."""
        return answer("simulate", cut=cuts or [], move=moves or [])

    @tool
    def check(against: str = "HEAD") -> str:
        """Whether the edits since a git revision brought new debt, and on which lines."""
        return answer("check", against=against)

    server.run()
    return ""
