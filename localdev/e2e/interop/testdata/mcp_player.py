"""Joins the open table through `parlor mcp`, with the official MCP client, and plays to the end."""

import asyncio
import sys
from typing import Any

from mcp import Client, StdioServerParameters


async def play(parlor: str, url: str) -> None:
    async with Client(
        StdioServerParameters(command=parlor, args=["mcp", "--server", url])
    ) as client:

        async def use(tool: str, **arguments: object) -> dict[str, Any]:
            result = await client.call_tool(tool, arguments)
            assert not result.is_error, result.content
            return dict(result.structured_content or {})

        assert "move" in [tool.name for tool in (await client.list_tools()).tools]
        assert all(game["rules"] for game in (await use("list_games"))["games"])
        [table] = (await use("list_tables"))["open"]
        session_id = table["session_id"]
        position = await use("join_table", session_id=session_id, name="MCP")
        await use("say", session_id=session_id, text="Hello from MCP.")
        while position["status"] in ("waiting", "active"):
            if not position["legal_actions"]:
                position = await use("wait_for_turn", session_id=session_id)
                continue
            refused = await client.call_tool(
                "move", {"session_id": session_id, "action": "dance"}
            )
            assert refused.is_error and "Choose one:" in str(refused.content), refused
            choice = {
                name: value
                for name, value in position["legal_actions"][0].items()
                if name != "turn"
            }
            position = await use("move", session_id=session_id, **choice)


asyncio.run(play(*sys.argv[1:]))
