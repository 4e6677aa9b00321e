// vercel-ai.mjs DIR: the AI SDK's telemetry as OTLP JSON, in its GenAI form and in its older one.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createOpenAI } from '@ai-sdk/openai';
import { LegacyOpenTelemetry, OpenTelemetry } from '@ai-sdk/otel';
import { JsonTraceSerializer } from '@opentelemetry/otlp-transformer';
import { InMemorySpanExporter, NodeTracerProvider, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-node';
import { generateText, jsonSchema, stepCountIs, tool } from 'ai';

const script = JSON.parse(readFileSync(new URL('script.json', import.meta.url), 'utf8'));
const spans = new InMemorySpanExporter();
new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(spans)] }).register();

function modelFor({ call, reply }) {
  const tool_calls = [
    { id: call.id, type: 'function', function: { name: call.name, arguments: JSON.stringify(call.arguments) } },
  ];
  const choices = [
    { index: 0, message: { role: 'assistant', tool_calls }, finish_reason: 'tool_calls' },
    { index: 0, message: { role: 'assistant', content: reply }, finish_reason: 'stop' },
  ];
  const fetch = async () => Response.json({ id: 'c', created: 1, model: 'm', choices: [choices.shift()] });
  return createOpenAI({ apiKey: 'none', fetch }).chat('m');
}

for (const [name, Integration] of Object.entries({ genai: OpenTelemetry, legacy: LegacyOpenTelemetry })) {
  const messages = [];
  for (const turn of script.turns) {
    const execute = async () => (turn.result.error ? Promise.reject(new Error(turn.result.error)) : turn.result);
    const tools = script.tools.map(({ name, description, parameters }) => [
      name,
      tool({ description, inputSchema: jsonSchema(parameters), execute }),
    ]);
    messages.push({ role: 'user', content: turn.user });
    const result = await generateText({
      model: modelFor(turn),
      system: script.system,
      messages,
      tools: Object.fromEntries(tools),
      stopWhen: stepCountIs(3),
      telemetry: { integrations: [new Integration()] },
    });
    messages.push(...result.responseMessages);
  }
  // An exception's stack holds this machine's paths.
  for (const span of spans.getFinishedSpans()) span.events.length = 0;
  const file = join(process.argv[2], `vercel-ai-${name}.json`);
  writeFileSync(file, JsonTraceSerializer.serializeRequest(spans.getFinishedSpans()));
  spans.reset();
}
