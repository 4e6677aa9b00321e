"""home_assistant_traces.py DIR: the traces and the chat log that Home Assistant keeps of its own agent."""

import asyncio
import dataclasses
import json
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent / "live" / "services"))

from home_assistant_demo import furnish, keep_to_loopback, register_locks
from homeassistant import bootstrap, core, loader
from homeassistant.components import conversation
from homeassistant.components.conversation import chat_log, trace
from homeassistant.helpers import chat_session, llm
from homeassistant.helpers.json import ExtendedJSONEncoder


class Encoder(ExtendedJSONEncoder):
    def default(self, value: object) -> object:
        return dataclasses.asdict(value) if isinstance(value, llm.ToolInput) else super().default(value)


class ScriptedAgent(conversation.AbstractConversationAgent):
    """Goes through the chat log as a model's agent does."""

    supported_languages = "*"

    def __init__(self, hass: core.HomeAssistant) -> None:
        self.hass = hass

    async def async_process(self, given: conversation.ConversationInput) -> conversation.ConversationResult:
        with (
            chat_session.async_get_chat_session(self.hass, given.conversation_id) as session,
            conversation.async_get_chat_log(self.hass, session, given) as log,
        ):
            await log.async_provide_llm_data(given.as_llm_context("test"), "assist", "Be brief.", None)
            calls = [llm.ToolInput("HassTurnOn", {"name": given.text.removeprefix("Turn on the ").rstrip(".")})]
            async for _result in log.async_add_assistant_content(conversation.AssistantContent("agent", tool_calls=calls)):
                pass
            log.async_add_assistant_content_without_tools(conversation.AssistantContent("agent", "I've turned it on."))
            return conversation.async_get_result_from_chat_log(given, log)


def save(name: str, value: object) -> None:
    (Path(sys.argv[1]) / name).write_text(json.dumps(value, cls=Encoder) + "\n")


async def main(folder: str) -> None:
    keep_to_loopback()
    register_locks()
    hass = core.HomeAssistant(folder)
    hass.config.skip_pip = True
    loader.async_setup(hass)
    config = {"homeassistant": {}, "http": {"server_host": "127.0.0.1"}, "conversation": {}, "demo": {}}
    await bootstrap.async_from_config_dict(config, hass)
    await hass.async_block_till_done()
    furnish(hass)
    conversation.get_agent_manager(hass).async_set_agent("scripted", ScriptedAgent(hass))

    await conversation.async_converse(hass, "Unlock the front door", None, core.Context(), "en")
    conversation_id = None
    for text in ["Turn on the Bed Light.", "Turn on the sauna."]:
        result = await conversation.async_converse(hass, text, conversation_id, core.Context(), "en", "scripted")
        conversation_id = result.conversation_id
    save("home-assistant-traces.json", [item.as_dict() for item in trace.async_get_traces()])
    save("home-assistant-chat-log.json", hass.data[chat_log.DATA_CHAT_LOGS][conversation_id].as_dict())
    await hass.async_stop(force=True)


with tempfile.TemporaryDirectory() as config_folder:
    asyncio.run(main(config_folder))
