import { type JsonObject, readToolCall, TargetError } from '@rehearse/core';
import { failureIn } from '../http/failures.js';
import { excerpt, objectOf, objectsOf, textOf, usageOf } from '../values.js';
import { emptyTurn, type ModelTurn, type TurnReader } from './provider.js';

const LAST_EVENT = /^response\.(completed|incomplete|failed)$/;

export class ResponsesReader implements TurnReader {
  readonly turn: ModelTurn = emptyTurn();
  private readonly streamedItems: JsonObject[] = [];

  add(event: unknown): void {
    const body = objectOf(event);
    const type = textOf(body.type) ?? '';
    if (LAST_EVENT.test(type)) this.end({ status: type.slice('response.'.length), ...objectOf(body.response) });
    else if (Array.isArray(body.output)) this.end(body);
    else if (type === 'response.output_item.done') this.streamedItems.push(objectOf(body.item));
    else if (type.endsWith('.delta')) {
      this.turn.hasBegun = true;
      if (/^response\.(output_text|refusal)\./.test(type)) this.turn.text += textOf(body.delta) ?? '';
    }
  }

  /** The turn is read from whole items. Some servers leave them out of the last event, having streamed them. */
  private end(response: JsonObject): void {
    const { turn } = this;
    const failure = failureIn(response);
    if (failure !== undefined) throw failure;
    const status = textOf(response.status) ?? 'completed';
    if (status !== 'completed' && status !== 'incomplete') {
      throw new TargetError('outage', `the server ended the response as "${excerpt(status, 40)}"`);
    }
    const listed = objectsOf(response.output);
    const items = listed.length > 0 ? listed : this.streamedItems;
    const messages = items.filter((item) => item.type === 'message');
    if (messages.length > 0) turn.text = messages.map(wordsOf).filter(Boolean).join('\n');
    turn.calls = [];
    for (const item of items) this.addItem(item);
    turn.hasBegun ||= items.length > 0;
    turn.model = textOf(response.model);
    turn.usage = usageOf(objectOf(response.usage).input_tokens, objectOf(response.usage).output_tokens);
    turn.reason = textOf(objectOf(response.incomplete_details).reason) ?? status;
    turn.ending = status === 'completed' ? 'stop' : turn.reason === 'content_filter' ? 'blocked' : 'length';
    turn.state = stateOf(items);
  }

  private addItem(item: JsonObject): void {
    const { turn } = this;
    const name = textOf(item.name) ?? textOf(item.type) ?? '';
    if (item.type === 'reasoning') {
      turn.reasoning += objectsOf([item.summary, item.content].flat())
        .map((part) => textOf(part.text) ?? '')
        .join('\n');
    } else if (item.type === 'mcp_call') {
      const call = { ...readToolCall(name, item.arguments, textOf(item.id)), result: item.output };
      turn.executed = [...(turn.executed ?? []), { ...call, error: item.error ? excerpt(item.error) : undefined }];
    } else if (item.type === 'function_call' || item.type === 'mcp_approval_request' || item.call_id !== undefined) {
      // Any item with a call id needs the app to act, even if it is not a function call.
      const isCutOff = item.status === 'incomplete' && !item.arguments;
      turn.calls.push({
        id: textOf(item.call_id),
        name,
        arguments: item.arguments ?? item.input ?? item.action,
        isCutOff,
      });
    }
  }
}

function wordsOf({ content }: JsonObject): string {
  if (typeof content === 'string') return content;
  const texts = objectsOf(content).map((part) => part.text ?? part.refusal ?? part.transcript);
  if (texts.every((text) => typeof text === 'string')) return texts.join('');
  throw new TargetError('bad_reply', `a part of the reply's content is not text: ${excerpt(content)}`);
}

/** Only encrypted reasoning can be sent back, since other reasoning needs a stored response. */
function stateOf(items: readonly JsonObject[]): JsonObject | undefined {
  const reasoning = items.filter((item) => item.type === 'reasoning' && textOf(item.encrypted_content));
  const phase = items.findLast((item) => item.type === 'message')?.phase ?? undefined;
  if (reasoning.length === 0) return phase === undefined ? undefined : { phase };
  const calls = items.filter((item) => item.type === 'function_call');
  return { reasoning, phase, item_ids: Object.fromEntries(calls.map((call) => [textOf(call.call_id) ?? '', call.id])) };
}
