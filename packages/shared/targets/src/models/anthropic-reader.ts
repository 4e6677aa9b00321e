import { type JsonObject, readToolCall, tryParseExactJson } from '@rehearse/core';
import { objectOf, objectsOf, sumOf, textOf, usageOf } from '../values.js';
import { emptyTurn, type ModelTurn, type RawCall, type TurnReader } from './provider.js';

const ENDINGS = new Map<unknown, ModelTurn['ending']>([
  [undefined, 'stop'],
  ['end_turn', 'stop'],
  ['stop_sequence', 'stop'],
  ['tool_use', 'calls'],
  ['max_tokens', 'length'],
  ['model_context_window_exceeded', 'length'],
  ['pause_turn', 'length'],
  ['refusal', 'blocked'],
  ['schema_enforcement_failed', 'broken_call'],
]);

export class AnthropicReader implements TurnReader {
  readonly turn: ModelTurn = emptyTurn();
  private readonly calls = new Map<unknown, { call: RawCall; json: string }>();
  private readonly thoughts = new Map<unknown, JsonObject>();
  private readonly ranByServer: RawCall[] = [];
  private counts: JsonObject = {};
  private hasMessage = false;
  private lastBlock: unknown;

  add(event: unknown): void {
    const body = objectOf(event);
    if (body.type === 'message_start') this.addMessage(objectOf(body.message));
    else if (body.type === 'content_block_start') this.addBlock(objectOf(body.content_block), body.index);
    else if (body.type === 'content_block_delta') this.addDelta(objectOf(body.delta), body.index);
    else if (body.type === 'message_delta') this.addTotals(objectOf(body.delta).stop_reason, body.usage);
    else if (body.type === 'message_stop' && this.hasMessage) this.end();
    else if (Array.isArray(body.content)) {
      this.addMessage(body);
      this.end();
    }
    this.turn.hasBegun ||= this.turn.text !== '' || this.calls.size + this.thoughts.size > 0;
  }

  private addMessage(message: JsonObject): void {
    this.hasMessage = true;
    this.turn.model = textOf(message.model);
    for (const [index, block] of objectsOf(message.content).entries()) this.addBlock(block, index);
    this.addTotals(message.stop_reason, message.usage);
  }

  private addBlock(block: JsonObject, index: unknown): void {
    this.lastBlock = index;
    if (block.type === 'text') this.turn.text += textOf(block.text) ?? '';
    else if (block.type === 'thinking' || block.type === 'redacted_thinking') this.thoughts.set(index, { ...block });
    else if (block.type === 'tool_use' || block.type === 'mcp_tool_use') {
      const call = { id: textOf(block.id), name: textOf(block.name) ?? '', arguments: block.input };
      (block.type === 'tool_use' ? this.turn.calls : this.ranByServer).push(call);
      this.endCall(index);
      this.calls.set(index, { call, json: '' });
    }
  }

  private addDelta(delta: JsonObject, index: unknown): void {
    const call = this.calls.get(index);
    const thought = this.thoughts.get(index);
    this.turn.text += textOf(delta.text) ?? '';
    if (call !== undefined) call.json += textOf(delta.partial_json) ?? '';
    for (const key of ['thinking', 'signature']) {
      if (thought !== undefined && textOf(delta[key])) thought[key] = `${textOf(thought[key]) ?? ''}${delta[key]}`;
    }
  }

  private addTotals(reason: unknown, usage: unknown): void {
    this.turn.reason = textOf(reason) ?? this.turn.reason;
    const given = Object.entries(objectOf(usage)).filter(([, count]) => count !== null);
    this.counts = { ...this.counts, ...Object.fromEntries(given) };
  }

  /** If no argument deltas arrived, keep the arguments from the block's start event. */
  private endCall(index: unknown): void {
    const open = this.calls.get(index);
    if (open?.json.trim()) open.call.arguments = tryParseExactJson(open.json) ?? open.json;
  }

  private end(): void {
    const { turn, counts } = this;
    for (const index of this.calls.keys()) this.endCall(index);
    if (this.ranByServer.length > 0) {
      turn.executed = this.ranByServer.map((call) => readToolCall(call.name, call.arguments, call.id));
    }
    const input = sumOf(counts.input_tokens, counts.cache_creation_input_tokens, counts.cache_read_input_tokens);
    turn.usage = usageOf(input, counts.output_tokens);
    turn.ending = ENDINGS.get(turn.reason) ?? 'unknown';
    // Anthropic says that the calls of such a reply must not be run.
    if (turn.ending === 'broken_call') turn.calls = [];
    const last = this.calls.get(this.lastBlock);
    if (last !== undefined && turn.ending === 'length') last.call.isCutOff = last.json === '';
    turn.reasoning = [...this.thoughts.values()].map((thought) => textOf(thought.thinking) ?? '').join('\n');
    if (this.thoughts.size > 0) turn.state = [...this.thoughts.values()];
  }
}
