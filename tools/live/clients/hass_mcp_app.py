"""An exec: target that runs each message, "TOOL JSON", on an unchanged hass-mcp server."""

import asyncio
import json
import os
import sys

from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client


async def main() -> None:
    env = {"HA_URL": os.environ["REHEARSE_HA_URL"], "HA_TOKEN": os.environ["REHEARSE_HA_TOKEN"]}
    server = StdioServerParameters(command=os.path.join(os.path.dirname(sys.executable), "hass-mcp"), env=env)
    with open(os.devnull, "w") as quiet:
        async with stdio_client(server, errlog=quiet) as streams, ClientSession(*streams) as session:
            await session.initialize()
            while line := await asyncio.to_thread(sys.stdin.readline):
                request = json.loads(line)
                tool, arguments = request["messages"][-1]["content"].split(" ", 1)
                result = await session.call_tool(tool, json.loads(arguments))
                text = " ".join(part.text for part in result.content)
                print(json.dumps({"id": request["id"], "text": text}), flush=True)


asyncio.run(main())
