import { isObject, type JsonObject } from '@rehearse/core';
import { objectOf, objectsOf, sumOf, textOf, usageOf } from '../values.js';
import { emptyTurn, type ModelTurn, type TurnReader } from './provider.js';

/** Every other reason is a filter of some kind. */
const ENDINGS = new Map<string, ModelTurn['ending']>([
  ['STOP', 'stop'],
  ['MAX_TOKENS', 'length'],
  ['CONTINUATION', 'length'],
  ['MALFORMED_FUNCTION_CALL', 'broken_call'],
  ['UNEXPECTED_TOOL_CALL', 'broken_call'],
  ['TOO_MANY_TOOL_CALLS', 'broken_call'],
]);

export class GeminiReader implements TurnReader {
  readonly turn: ModelTurn = emptyTurn();
  private readonly signed: { calls: { id?: string; signature?: string }[]; signature?: string } = { calls: [] };

  add(event: unknown): void {
    for (const body of objectsOf([event].flat())) this.addBody(body);
  }

  private addBody(body: JsonObject): void {
    const { turn } = this;
    const [candidate = {}] = objectsOf(body.candidates);
    for (const part of objectsOf(objectOf(candidate.content).parts)) this.addPart(part);
    const counts = objectOf(body.usageMetadata);
    const output = sumOf(counts.candidatesTokenCount, counts.thoughtsTokenCount);
    turn.usage = usageOf(counts.promptTokenCount, output) ?? turn.usage;
    turn.model = textOf(body.modelVersion) ?? turn.model;

    const reason = textOf(candidate.finishReason) ?? textOf(objectOf(body.promptFeedback).blockReason);
    if (reason === undefined || reason === 'FINISH_REASON_UNSPECIFIED') return;
    turn.reason = [reason, textOf(candidate.finishMessage)].filter(Boolean).join(': ');
    turn.ending = ENDINGS.get(reason) ?? 'blocked';
  }

  private addPart(part: JsonObject): void {
    const { turn, signed } = this;
    const call = part.functionCall ?? part.function_call;
    const signature = textOf(part.thoughtSignature);
    turn.hasBegun ||= isObject(call) || textOf(part.text) !== undefined;
    turn[part.thought === true ? 'reasoning' : 'text'] += textOf(part.text) ?? '';
    if (isObject(call)) {
      turn.calls.push({ id: textOf(call.id), name: textOf(call.name) ?? '', arguments: call.args });
      signed.calls.push({ id: textOf(call.id), signature });
    } else if (signature !== undefined) signed.signature = signature;
    if (isObject(call) || signature !== undefined) turn.state = signed;
  }
}
