"""The MCP server, through the SDK's own client."""

import asyncio
import os
import sys

from mcp import Client, StdioServerParameters
from support import CYCLE


def test_the_tools_follow_the_working_tree(repo):
    repo.commit(CYCLE)

    async def talk():
        server = StdioServerParameters(
            command=sys.executable, args=["-m", "paydown", "mcp", str(repo.root)], env=dict(os.environ)
        )
        async with Client(server) as client:

            async def call(tool, **arguments):
                result = await client.call_tool(tool, arguments)
                return "error: " * result.is_error + result.content[0].text

            names = {tool.name for tool in (await client.list_tools()).tools}
            assert names == {"top_debt", "file_debt", "explain", "plan", "simulate", "check"}
            assert "Cycle between modules" in await call("top_debt")
            assert "tangle of 2 units" in await call("file_debt", path="shop/cart.py")
            assert "What to do" in await call("explain", finding="shop.cart")
            assert "Cut shop.cart → shop.price" in await call("plan")
            assert "→ 0.0" in await call("simulate", cuts=[["shop.cart", "shop.price"]])
            assert (await call("check")).startswith("Passed")
            repo.write({"a.py": "import b", "b.py": "import a"})
            assert (await call("check")).startswith("Failed") and "2 tangles" in await call("top_debt")
            assert (await call("explain", finding="--output=x")).startswith("error: ")

    asyncio.run(talk())
