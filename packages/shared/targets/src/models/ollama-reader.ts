import { isObject, TargetError } from '@rehearse/core';
import { excerpt, objectOf, textOf, usageOf } from '../values.js';
import { emptyTurn, type ModelTurn, type TurnReader } from './provider.js';

export class OllamaReader implements TurnReader {
  readonly turn: ModelTurn = emptyTurn();
  private hasMessage = false;

  add(event: unknown): void {
    const { turn } = this;
    const body = objectOf(event);
    const message = objectOf(body.message);
    this.hasMessage ||= isObject(body.message);
    const calls: unknown[] = [message.tool_calls ?? []].flat();
    if (typeof (message.content ?? '') !== 'string' || !calls.every(isObject)) {
      throw new TargetError('bad_reply', `the reply's message cannot be read: ${excerpt(message)}`);
    }
    turn.text += message.content ?? '';
    turn.reasoning += textOf(message.thinking) ?? '';
    turn.state = turn.reasoning || undefined;
    for (const call of calls) {
      const inner = isObject(call.function) ? call.function : call;
      turn.calls.push({ id: textOf(call.id), name: textOf(inner.name) ?? '', arguments: inner.arguments });
    }
    turn.hasBegun ||= turn.text !== '' || turn.calls.length > 0 || turn.state !== undefined;
    turn.model = textOf(body.model) ?? turn.model;
    turn.reason = textOf(body.done_reason);
    // "load" and "unload" mean that the model was never asked.
    if (body.done !== true || !this.hasMessage || turn.reason?.endsWith('load')) return;
    turn.ending = turn.reason === 'length' ? 'length' : 'stop';
    turn.usage = usageOf(body.prompt_eval_count, body.eval_count);
  }
}
