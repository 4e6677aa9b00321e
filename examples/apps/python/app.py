"""A chat server that switches lights through the homeassistant-api client."""

import json
import os
from http.server import BaseHTTPRequestHandler, HTTPServer

from homeassistant_api import Client
from openai import OpenAI

house = Client(f"{os.environ['HA_URL']}/api", os.environ["HA_TOKEN"])
model = OpenAI()

SET_LIGHT = {
    "name": "set_light",
    "description": "Sets a light's brightness, in percent. 0 turns it off.",
    "parameters": {
        "type": "object",
        "properties": {"entity_id": {"type": "string"}, "percent": {"type": "integer"}},
        "required": ["entity_id", "percent"],
    },
}


def set_light(entity_id: str, percent: int) -> str:
    house.get_domain("light").turn_on(entity_id=entity_id, brightness_pct=percent)
    return "done"


def answer(text: str) -> str:
    lights = [state.entity_id for state in house.get_states() if state.entity_id.startswith("light.")]
    messages = [
        {"role": "system", "content": f"You control these lights: {', '.join(lights)}."},
        {"role": "user", "content": text},
    ]
    tools = [{"type": "function", "function": SET_LIGHT}]
    for _ in range(5):
        reply = model.chat.completions.create(model="gpt-5-mini", messages=messages, tools=tools).choices[0].message
        if not reply.tool_calls:
            return reply.content
        messages.append(reply)
        for call in reply.tool_calls:
            result = set_light(**json.loads(call.function.arguments))
            messages.append({"role": "tool", "tool_call_id": call.id, "content": result})
    return "Sorry, I could not finish that."


class Chat(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.reply({"status": "ok"})

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.reply({"reply": answer(request["text"])})

    def reply(self, body: dict) -> None:
        self.send_response(200)
        self.send_header("content-type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())


HTTPServer(("127.0.0.1", int(os.environ.get("PORT", 8789))), Chat).serve_forever()
