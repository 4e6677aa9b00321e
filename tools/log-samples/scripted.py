"""The conversation of script.json, played through real SDK clients whose requests never leave the process."""

import json
import sys
from pathlib import Path

import httpx
import openai

SCRIPT = json.loads((Path(__file__).parent / "script.json").read_text())
CHAT_TOOLS = [{"type": "function", "function": tool} for tool in SCRIPT["tools"]]


def save(name: str, *records: object) -> None:
    (Path(sys.argv[1]) / name).write_text("".join(json.dumps(record, default=str) + "\n" for record in records))


def answering(bodies: list[dict]) -> httpx.Client:
    queue = iter(bodies)
    return httpx.Client(transport=httpx.MockTransport(lambda _request: httpx.Response(200, json=next(queue))))


def completion(message: dict, finish_reason: str) -> dict:
    choice = {"index": 0, "message": {"role": "assistant", **message}, "finish_reason": finish_reason}
    usage = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}
    return {"id": "c", "object": "chat.completion", "created": 1, "model": "m", "choices": [choice], "usage": usage}


def chat_client() -> openai.OpenAI:
    bodies = []
    for turn in SCRIPT["turns"]:
        function = {"name": turn["call"]["name"], "arguments": json.dumps(turn["call"]["arguments"])}
        calls = [{"id": turn["call"]["id"], "type": "function", "function": function}]
        bodies.append(completion({"content": None, "tool_calls": calls}, "tool_calls"))
        bodies.append(completion({"content": turn["reply"]}, "stop"))
    return openai.OpenAI(api_key="none", base_url="http://127.0.0.1/v1", http_client=answering(bodies))


def play_chat(client: openai.OpenAI, around_turn) -> list[dict]:
    messages = [{"role": "system", "content": SCRIPT["system"]}]

    def ask() -> None:
        reply = client.chat.completions.create(model="m", messages=list(messages), tools=CHAT_TOOLS)
        messages.append(reply.choices[0].message.model_dump(exclude_none=True))

    for turn in SCRIPT["turns"]:
        with around_turn():
            messages.append({"role": "user", "content": turn["user"]})
            ask()
            messages.append({"role": "tool", "tool_call_id": turn["call"]["id"], "content": json.dumps(turn["result"])})
            ask()
    return messages
