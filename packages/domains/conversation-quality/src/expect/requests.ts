import { isObject, type JsonObject, type Message } from '@rehearse/core';
import type { MatcherResult, MatcherState } from '@rehearse/core/expect';
import { toMessages } from '../logs/messages.js';
import { LONGEST_INTERRUPTED_TEXT } from '../play/interruption.js';
import { holdsFact } from '../suite/turns.js';
import { verdict } from './verdict.js';

interface SentRequest {
  messages: Message[];
  context?: JsonObject;
}

function requestOf(received: unknown): SentRequest {
  if (!isObject(received) || !Array.isArray(received.messages) || received.messages.length === 0) {
    throw new TypeError('expected a request with "messages", such as model.requests[0]');
  }
  return { messages: toMessages(received), context: isObject(received.context) ? received.context : undefined };
}

const TELLS_OF_INTERRUPTION = /\binterrupted\b|\bcut (?:you )?off\b|\bbarged? in\b|\[interruption/i;
/** How much of the spoken text must be found to identify it. */
const IDENTIFYING_CHARS = 40;

/** With `.not`, this fails on any sign of an interruption, even one that was passed on badly. */
export function toCarryInterruption(this: MatcherState, received: unknown, spoken?: string): MatcherResult {
  const { messages, context } = requestOf(received);
  if (spoken?.trim() === '') throw new TypeError('the interrupted text is empty');
  const system = messages
    .filter(({ role }) => role === 'system')
    .map(({ content }) => content)
    .join('\n');
  const ends = spoken === undefined ? [] : [spoken.slice(0, IDENTIFYING_CHARS), spoken.slice(-IDENTIFYING_CHARS)];
  const isTold = spoken === undefined ? TELLS_OF_INTERRUPTION.test(system) : ends.some((end) => system.includes(end));
  const wanted = 'tell the model of an interruption';
  if (this.isNot) {
    const traces = [
      isTold && 'a system message tells of one',
      context?.was_interrupted === true && 'was_interrupted is true',
    ].filter((trace) => trace !== false);
    return verdict(this, traces.length > 0, 'the request', wanted, traces);
  }

  const tooLong = LONGEST_INTERRUPTED_TEXT + 1;
  const overflows =
    spoken !== undefined &&
    spoken.length >= tooLong &&
    [spoken.slice(0, tooLong), spoken.slice(-tooLong)].some((part) => system.includes(part));
  const text = context?.interrupted_at_text;
  const faults = [
    !isTold &&
      (spoken === undefined ? 'no system message tells of one' : 'no system message quotes the interrupted text'),
    overflows && `the system message quotes more than ${LONGEST_INTERRUPTED_TEXT} characters`,
    context !== undefined && context.was_interrupted !== true && 'the context lacks was_interrupted: true',
    context !== undefined &&
      !(typeof text === 'string' && text.length < tooLong) &&
      `interrupted_at_text must be text of at most ${LONGEST_INTERRUPTED_TEXT} characters`,
  ].filter((fault) => fault !== false);
  return verdict(this, faults.length === 0, 'the request', wanted, faults);
}

/** The last user message is ignored, since it is the question and not a memory. With `.not`, any one fact fails it. */
export function toCarryFacts(this: MatcherState, received: unknown, ...facts: string[]): MatcherResult {
  const { messages } = requestOf(received);
  if (facts.length === 0 || facts.some((fact) => typeof fact !== 'string' || fact.trim() === ''))
    throw new TypeError('give at least one fact, as text');
  const cue = messages.findLastIndex(({ role }) => role === 'user');
  const text = messages
    .filter((_, place) => place !== cue)
    .map(({ content }) => content)
    .join('\n');
  const wrong = facts.filter((fact) => holdsFact(text, fact) === Boolean(this.isNot));
  const lines = wrong.map((fact) => `"${fact}" is ${this.isNot ? 'there' : 'missing'}`);
  return verdict(this, wrong.length > 0 === Boolean(this.isNot), 'the request', 'carry the facts', lines);
}

export function toKeepContextWithin(this: MatcherState, received: unknown, characters: number): MatcherResult {
  if (!(characters > 0)) throw new RangeError(`the limit must be a number of characters, and ${characters} was given`);
  const sizes = [received]
    .flat()
    .map((request) => requestOf(request).messages.reduce((sum, { content }) => sum + content.length, 0));
  if (sizes.length === 0) throw new TypeError('there is no request to measure');
  const largest = sizes.reduce((most, size) => Math.max(most, size));
  const facts = [`request ${sizes.indexOf(largest) + 1} of ${sizes.length} has ${largest}`];
  return verdict(this, largest <= characters, 'every request', `have at most ${characters} characters`, facts);
}

export function toStoreOnce(this: MatcherState, received: unknown, fact: string): MatcherResult {
  if (!Array.isArray(received)) throw new TypeError('expected a list of memories');
  if (typeof fact !== 'string' || fact.trim() === '') throw new TypeError('give the fact as text');
  const holding = received
    .map((memory) => (typeof memory === 'string' ? memory : JSON.stringify(memory)))
    .filter((memory) => holdsFact(memory, fact));
  return verdict(this, holding.length === 1, 'the memories', `hold "${fact}" once, and ${holding.length} do`, holding);
}
