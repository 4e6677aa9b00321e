"""langfuse_openai.py DIR: what Langfuse's OpenAI client records, in the rows of its observations API."""

from datetime import datetime, timezone

from langfuse import Langfuse
from langfuse.api import ObservationV2
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

spans = InMemorySpanExporter()
langfuse = Langfuse(public_key="none", secret_key="none", base_url="http://127.0.0.1", span_exporter=spans)

import langfuse.openai as _wraps_openai
from scripted import chat_client, play_chat, save

play_chat(chat_client(), lambda: langfuse.start_as_current_observation(name="turn"))
langfuse.flush()


def row_of(span) -> dict:
    """No Langfuse server runs here, so the span is put into the API's own model by hand."""
    row = ObservationV2(
        id=f"{span.context.span_id:x}",
        trace_id=f"{span.context.trace_id:x}",
        project_id="project",
        session_id="session",
        name=span.name,
        type=span.attributes["langfuse.observation.type"].upper(),
        start_time=datetime.fromtimestamp(span.start_time / 1e9, timezone.utc),
        end_time=datetime.fromtimestamp(span.end_time / 1e9, timezone.utc),
        input=span.attributes.get("langfuse.observation.input"),
        output=span.attributes.get("langfuse.observation.output"),
    )
    return row.model_dump(by_alias=True, mode="json", exclude_unset=True)


# The API lists the newest first.
save("langfuse.json", {"data": [row_of(span) for span in reversed(spans.get_finished_spans())], "meta": {}})
