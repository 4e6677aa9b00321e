"""livekit_history.py DIR: a history as `session.history.to_dict()` gives it."""

import json

from livekit.agents import llm
from scripted import SCRIPT, save

history = llm.ChatContext.empty()
history.items.append(llm.AgentHandoff(new_agent_id="assistant"))
history.add_message(role="system", content=SCRIPT["system"])
for turn in SCRIPT["turns"]:
    call = {"call_id": turn["call"]["id"], "name": turn["call"]["name"]}
    error = turn["result"].get("error")
    history.add_message(role="user", content=turn["user"])
    history.items.append(llm.FunctionCall(**call, arguments=json.dumps(turn["call"]["arguments"])))
    history.items.append(llm.FunctionCallOutput(**call, output=error or json.dumps(turn["result"]), is_error=bool(error)))
    history.add_message(role="assistant", content=turn["reply"], metrics={"e2e_latency": 0.8})
save("livekit.json", history.to_dict(exclude_timestamp=False))
