"""opentelemetry_openai.py DIR events|attributes: what the OpenTelemetry instrumentation for OpenAI exports."""

import os
import sys

MODE = sys.argv[2]
os.environ["OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT"] = "true" if MODE == "events" else "span_only"
if MODE == "attributes":
    os.environ["OTEL_SEMCONV_STABILITY_OPT_IN"] = "gen_ai_latest_experimental"

from google.protobuf.json_format import MessageToDict
from opentelemetry.exporter.otlp.proto.common._log_encoder import encode_logs
from opentelemetry.exporter.otlp.proto.common.trace_encoder import encode_spans
from opentelemetry.instrumentation.openai_v2 import OpenAIInstrumentor
from opentelemetry.sdk._logs import LoggerProvider
from opentelemetry.sdk._logs.export import InMemoryLogRecordExporter, SimpleLogRecordProcessor
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter
from scripted import chat_client, play_chat, save

spans, logs = InMemorySpanExporter(), InMemoryLogRecordExporter()
tracers, loggers = TracerProvider(), LoggerProvider()
tracers.add_span_processor(SimpleSpanProcessor(spans))
loggers.add_log_record_processor(SimpleLogRecordProcessor(logs))
OpenAIInstrumentor().instrument(tracer_provider=tracers, logger_provider=loggers)

play_chat(chat_client(), lambda: tracers.get_tracer("app").start_as_current_span("turn"))
batches = [encode_logs(logs.get_finished_logs()), encode_spans(spans.get_finished_spans())]
save(f"otel-openai-{MODE}.jsonl", *filter(None, map(MessageToDict, batches)))
