"""provider_types.py DIR: requests and responses, checked and written by the OpenAI and Anthropic SDKs' own types."""

import json
from contextlib import nullcontext

from anthropic import types as anthropic
from openai.types import realtime, responses
from scripted import CHAT_TOOLS, SCRIPT, chat_client, play_chat, save

save("openai-chat.jsonl", {"messages": play_chat(chat_client(), nullcontext), "tools": CHAT_TOOLS})

items, blocks, spoken = [], [], []
for turn in SCRIPT["turns"]:
    call, result = turn["call"], json.dumps(turn["result"])
    named = {"call_id": call["id"], "name": call["name"], "arguments": json.dumps(call["arguments"])}
    text = responses.ResponseOutputText(type="output_text", text=turn["reply"], annotations=[])
    items += [
        responses.EasyInputMessage(role="user", content=turn["user"]),
        responses.ResponseReasoningItem(id="rs", type="reasoning", summary=[]),
        responses.ResponseFunctionToolCall(type="function_call", **named),
        responses.response_input_item.FunctionCallOutput(type="function_call_output", call_id=call["id"], output=result),
        responses.ResponseOutputMessage(id="m", type="message", role="assistant", status="completed", content=[text]),
    ]
    heard = [{"type": "input_audio", "transcript": turn["user"]}]
    said = [{"type": "output_audio", "transcript": turn["reply"]}]
    spoken += [
        realtime.RealtimeConversationItemUserMessage(type="message", role="user", content=heard),
        realtime.RealtimeConversationItemFunctionCall(type="function_call", **named),
        realtime.RealtimeConversationItemFunctionCallOutput(type="function_call_output", call_id=call["id"], output=result),
        realtime.RealtimeConversationItemAssistantMessage(type="message", role="assistant", content=said),
    ]
    error = turn["result"].get("error")
    use = anthropic.ToolUseBlock(type="tool_use", id=call["id"], name=call["name"], input=call["arguments"])
    thought = anthropic.ThinkingBlock(type="thinking", thinking="A tool does this.", signature="s")
    answer = anthropic.ToolResultBlockParam(
        type="tool_result", tool_use_id=call["id"], content=[{"type": "text", "text": error or result}], is_error=bool(error)
    )
    blocks += [
        {"role": "user", "content": turn["user"]},
        {"role": "assistant", "content": [thought.model_dump(), use.model_dump()]},
        {"role": "user", "content": [answer]},
        {"role": "assistant", "content": [anthropic.TextBlock(type="text", text=turn["reply"]).model_dump()]},
    ]

tools = [responses.FunctionTool(type="function", strict=False, **tool).model_dump() for tool in SCRIPT["tools"]]
dumped = [item.model_dump() for item in items]
request = {"instructions": SCRIPT["system"], "input": dumped[:-1], "tools": tools}
save("openai-responses.jsonl", {"request": request, "response": {"object": "response", "output": dumped[-1:]}})
save("openai-realtime.json", [item.model_dump() for item in spoken])

tools = [anthropic.ToolParam(name=t["name"], description=t["description"], input_schema=t["parameters"]) for t in SCRIPT["tools"]]
usage = {"input_tokens": 1, "output_tokens": 1}
last = anthropic.Message(id="m", type="message", model="m", stop_reason="end_turn", usage=usage, **blocks[-1])
request = {"system": SCRIPT["system"], "messages": blocks[:-1], "tools": tools}
save("anthropic.jsonl", {"request": request, "response": last.model_dump()})
