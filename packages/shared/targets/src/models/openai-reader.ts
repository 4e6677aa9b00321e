import { isObject, type JsonObject, stableStringify, TargetError } from '@rehearse/core';
import { DONE } from '../http/events.js';
import { failureIn } from '../http/failures.js';
import { excerpt, objectOf, objectsOf, textOf, usageOf } from '../values.js';
import { CallAssembler } from './openai-calls.js';
import { emptyTurn, type ModelTurn, type RawCall, type TurnReader } from './provider.js';

const ENDINGS = new Map<string, ModelTurn['ending']>([
  ...['stop', 'eos', 'eos_token', 'end_turn', 'stop_sequence', 'complete'].map((word) => [word, 'stop'] as const),
  ['tool_calls', 'calls'],
  ['function_call', 'calls'],
  ['length', 'length'],
  ['max_tokens', 'length'],
  ['model_length', 'length'],
  ['content_filter', 'blocked'],
  ['malformed_function_call', 'broken_call'],
]);

export class OpenAiReader implements TurnReader {
  readonly turn: ModelTurn = emptyTurn();
  private readonly assembler = new CallAssembler(this.turn.calls);
  private readonly state: JsonObject = {};
  private hasChoice = false;
  private hasDelta = false;

  add(event: unknown): void {
    if (event === DONE) {
      if (this.hasChoice) this.turn.ending ??= 'stop';
      return;
    }
    const body = objectOf(event);
    const usage = objectOf(body.usage);
    this.turn.usage = usageOf(usage.prompt_tokens, usage.completion_tokens) ?? this.turn.usage;
    const model = textOf(body.model);
    const build = textOf(body.system_fingerprint);
    if (model !== undefined) this.turn.model = build === undefined ? model : `${model} ${build}`;
    const choice = objectsOf(body.choices).find((each) => !each.index);
    if (choice !== undefined) this.addChoice(choice);
  }

  private addChoice(choice: JsonObject): void {
    const reason = textOf(choice.finish_reason);
    const failure = failureIn(choice);
    if (failure !== undefined) throw failure;
    if (reason === 'error' || reason === 'abort' || reason === 'insufficient_system_resource') {
      throw new TargetError('outage', `the server ended the reply with "${reason}"`);
    }
    if (isObject(choice.message) && !this.hasDelta && isMessageMeant(choice)) {
      this.addMessage(choice.message, (call) => this.assembler.addWhole(call));
      this.turn.ending ??= 'stop';
    } else if (isObject(choice.delta)) {
      this.hasDelta ||= says(choice.delta);
      this.addMessage(choice.delta, (call) => this.assembler.addFragment(call));
    }
    if (reason === undefined || (!this.hasChoice && reason === 'stop')) return;
    this.turn.reason = reason;
    this.turn.ending = ENDINGS.get(reason.toLowerCase()) ?? 'unknown';
    const last = this.turn.calls.at(-1);
    if (last !== undefined && this.turn.ending === 'length') last.isCutOff = !last.arguments;
  }

  private addMessage(message: JsonObject, addCall: (fragment: JsonObject) => RawCall): void {
    const { turn } = this;
    this.hasChoice = true;
    turn.text += (contentOf(message.content) || transcriptOf(message)) + (textOf(message.refusal) ?? '');
    for (const fragment of fragmentsOf(message)) {
      const call = addCall(fragment);
      if (fragment.extra_content !== undefined) this.keepExtra(call, fragment.extra_content);
    }
    const reasoning = textOf(message.reasoning_content);
    if (reasoning !== undefined) this.keep('reasoning_content', `${this.state.reasoning_content ?? ''}${reasoning}`);
    turn.reasoning += reasoning ?? textOf(message.reasoning) ?? '';
    const details = objectsOf(message.reasoning_details);
    if (details.length > 0) this.keep('reasoning_details', [...objectsOf(this.state.reasoning_details), ...details]);
    turn.hasBegun ||= turn.text !== '' || turn.calls.length > 0 || turn.reasoning !== '';
  }

  private keepExtra(call: RawCall, extra: unknown): void {
    const kept = objectsOf(this.state.call_extras);
    this.keep(
      'call_extras',
      this.turn.calls.map((each, index) => (each === call ? { extra_content: extra } : (kept[index] ?? {}))),
    );
  }

  private keep(key: string, value: unknown): void {
    this.state[key] = value;
    this.turn.state = this.state;
  }
}

/** Some servers send both a message and a delta, and one of them is empty or repeats the other. */
function isMessageMeant({ message, delta }: JsonObject): boolean {
  return !delta || (!says(delta) && says(message));
}

function says(message: unknown): boolean {
  const { content, refusal } = objectOf(message);
  return Boolean(content || refusal) || fragmentsOf(objectOf(message)).length > 0;
}

function contentOf(content: unknown): string {
  if (typeof content === 'string' || content === null || content === undefined) return content ?? '';
  if (!Array.isArray(content))
    throw new TargetError('bad_reply', `the reply's content is not text: ${excerpt(content)}`);
  const spoken = content.filter((part) => !/thinking|reasoning/.test(textOf(objectOf(part).type) ?? ''));
  return spoken.map(partText).join('');
}

function partText(part: unknown): string {
  const { type, text, refusal } = objectOf(part);
  const words = [part, text, refusal].find((value) => typeof value === 'string');
  if (words !== undefined || /image|reference|citation/.test(textOf(type) ?? '')) return words ?? '';
  throw new TargetError('bad_reply', `a part of the reply's content is not text: ${excerpt(part)}`);
}

function transcriptOf({ audio }: JsonObject): string {
  return textOf(objectOf(audio).transcript) ?? '';
}

function fragmentsOf(message: JsonObject): JsonObject[] {
  const given = message.tool_calls ?? [];
  const calls: unknown[] = Array.isArray(given) ? given : [given];
  if (!calls.every(isObject)) {
    throw new TargetError('bad_reply', `the reply's tool_calls are not calls: ${excerpt(message.tool_calls)}`);
  }
  const filled = calls.filter(isFilled);
  // Some servers repeat a call under the legacy `function_call` key. A different call there must be kept.
  const legacy = { function: message.function_call };
  if (!isFilled(legacy)) return filled;
  const isRepeat = filled.some((call) => stableStringify(call.function) === stableStringify(legacy.function));
  return isRepeat ? filled : [...filled, legacy];
}

/** Some servers pad every message with a blank call. */
function isFilled(call: JsonObject): boolean {
  return Object.keys(call).some((key) => {
    const value = call[key];
    if (key === 'function' && isObject(value)) return Object.values(value).some(Boolean);
    return key !== 'index' && key !== 'type' && Boolean(value);
  });
}
