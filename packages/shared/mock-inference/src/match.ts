import { runInNewContext } from 'node:vm';
import { type Message, truncate } from '@rehearse/core';
import type { Conditions, MockRequest, TextPattern, When } from './script.js';

const PATTERN_LIMIT_MS = 500;

/** Word boundaries do not apply to writing systems without spaces. */
const SPACED_WORD = /^(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{N}]$/u;

function fold(text: string): string {
  return text.normalize('NFKC').toLowerCase().replace(/[‘’]/g, "'").replace(/\s+/g, ' ').trim();
}

function hasWords(text: string, wanted: string): boolean {
  const endsInDigit = /\d$/.test(wanted);
  for (let at = text.indexOf(wanted); at !== -1; at = text.indexOf(wanted, at + 1)) {
    const isInsideWord = SPACED_WORD.test(wanted.charAt(0)) && SPACED_WORD.test(text.charAt(at - 1));
    if (!isInsideWord && !(endsInDigit && /\d/.test(text.charAt(at + wanted.length)))) return true;
  }
  return false;
}

export function fitsText(text: string, pattern: TextPattern): boolean {
  if (typeof pattern === 'string') return hasWords(fold(text), fold(pattern));
  if (pattern instanceof RegExp) return text.search(pattern) !== -1;
  return 'equals' in pattern ? fold(text) === fold(pattern.equals) : matchesInTime(text, pattern.matches);
}

/** One runaway pattern would otherwise stop the server for every client. */
function matchesInTime(text: string, source: string): boolean {
  const pattern = new RegExp(source, 'i');
  try {
    return runInNewContext('pattern.test(text)', { pattern, text }, { timeout: PATTERN_LIMIT_MS });
  } catch (cause) {
    throw new RangeError(`the pattern ${truncate(String(pattern), 80)} was cut off after ${PATTERN_LIMIT_MS} ms`, {
      cause,
    });
  }
}

export function spellingOf(pattern: TextPattern): string {
  if (typeof pattern === 'string') return pattern;
  if (pattern instanceof RegExp) return pattern.source;
  return 'equals' in pattern ? pattern.equals : pattern.matches;
}

function expectationOf(pattern: TextPattern): string {
  const spelling = truncate(spellingOf(pattern), 80);
  if (typeof pattern === 'string') return `have "${spelling}"`;
  return 'equals' in pattern ? `equal "${spelling}"` : `match /${spelling}/`;
}

export function conditionsOf(when: When | undefined): Conditions {
  if (when === undefined || typeof when === 'function') return {};
  return typeof when === 'string' || when instanceof RegExp ? { user: when } : when;
}

/** The tool results that the request ends with. */
export function lastResults({ messages }: MockRequest): Message[] {
  return messages.slice(messages.findLastIndex((message) => message.role !== 'tool') + 1);
}

/** The conditions that the request does not meet, in words. */
export function unmet(when: When | undefined, request: MockRequest): string[] {
  if (typeof when === 'function') return when(request) ? [] : ['its function said no'];
  const { user, system, after_tool, result, offers, turn, model, provider } = conditionsOf(when);
  const said = (role: Message['role']): string[] =>
    request.messages.filter((message) => message.role === role).map((message) => message.content);
  const results = lastResults(request);
  const failures = [
    user !== undefined && !fitsText(request.user, user) && `the user's message must ${expectationOf(user)}`,
    system !== undefined &&
      !fitsText(said('system').join('\n'), system) &&
      `the system prompt must ${expectationOf(system)}`,
    after_tool === true && results.length === 0 && 'the request must end with a tool result',
    after_tool === false && results.length > 0 && 'the request must not end with a tool result',
    typeof after_tool === 'string' &&
      !results.some((message) => message.name === after_tool) &&
      `the request must end with the result of ${after_tool}`,
    result !== undefined &&
      !results.some((message) => fitsText(message.content, result)) &&
      `the tool result must ${expectationOf(result)}`,
    offers !== undefined &&
      !request.tools.some((tool) => tool.function.name === offers) &&
      `the tool ${offers} must be offered`,
    turn !== undefined && said('user').length !== turn && `it must be turn ${turn}, not ${said('user').length}`,
    model !== undefined && request.model !== model && `the model must be ${model}, not ${request.model}`,
    provider !== undefined &&
      request.provider !== provider &&
      `the provider must be ${provider}, not ${request.provider}`,
  ];
  return failures.filter((failure) => failure !== false);
}
