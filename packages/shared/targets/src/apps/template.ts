import { InputError, isObject, suggest, TargetError, tryParseExactJson } from '@rehearse/core';
import type { ProtocolRequest } from '../own-code/protocol-types.js';
import { nameOf, type Settings, withVariables } from '../settings.js';
import { sendsOnlyText } from './own-session.js';
import { valuesAt } from './path.js';

const PLACEHOLDER = /\{\{\s*([^{}]*?)\s*\}\}/g;
const ONLY_PLACEHOLDER = new RegExp(`^${PLACEHOLDER.source}$`);
const NAMES = ['text', 'messages', 'conversation_id', 'id', 'tools', 'context'];

export interface Body {
  text: string;
  contentType: string;
}

/** What an app is sent: its `body` filled in, or else the request itself. Throws for a broken template. */
export function createBodyWriter(settings: Settings): (request: ProtocolRequest) => Body {
  const json = (value: unknown): Body => ({ text: JSON.stringify(value), contentType: 'application/json' });
  if (settings.body === undefined) return json;
  const template = mapTexts(templateOf(settings), (text) => withVariables(text, settings));
  const names = placeholdersIn(JSON.stringify(template), settings);
  if (!names.includes('text') && !names.includes('messages')) {
    const remedy = 'put "{{text}}" or "{{messages}}" in it, in quotes';
    throw new InputError({ message: `the body of ${nameOf(settings)} never holds the user's words`, remedy });
  }
  const isTextOnly = sendsOnlyText(settings.body);
  return (request: ProtocolRequest): Body => {
    if (isTextOnly) assertIsOnlyText(request);
    if (typeof template === 'string' && isTextOnly) {
      return { text: fill(template, request), contentType: 'text/plain; charset=utf-8' };
    }
    return json(
      mapTexts(template, (text) => {
        const name = ONLY_PLACEHOLDER.exec(text)?.[1];
        return name === undefined ? fill(text, request) : lookUp(name, request);
      }),
    );
  };
}

/** The names of the placeholders in a text. Throws for one that does not exist. */
export function placeholdersIn(text: string, settings: Settings): string[] {
  const names = [...text.matchAll(PLACEHOLDER)].map(([, name = '']) => name);
  const unknown = names.find((name) => !NAMES.includes(name.split('.')[0] ?? ''));
  if (unknown === undefined) return names;
  throw new InputError({
    message: `${nameOf(settings)} has the unknown placeholder {{${unknown}}}`,
    remedy: suggest(unknown, NAMES),
  });
}

export function fill(text: string, request: ProtocolRequest, encode: (value: string) => string = String): string {
  return text.replace(PLACEHOLDER, (_, name: string) => {
    const value = lookUp(name, request);
    return encode(typeof value === 'string' ? value : JSON.stringify(value));
  });
}

/** A body may also be a string that contains JSON. */
function templateOf(settings: Settings): unknown {
  const { body } = settings;
  if (typeof body !== 'string' || !/^\s*(\[|\{(?!\{))/.test(body)) return body;
  const parsed = tryParseExactJson(body);
  if (parsed !== undefined) return parsed;
  const remedy = 'put each placeholder in quotes, as in "{{messages}}"';
  throw new InputError({ message: `the body of ${nameOf(settings)} is not valid JSON`, remedy });
}

function lookUp(name: string, request: ProtocolRequest): unknown {
  if (name === 'text') {
    const content = request.messages.findLast(({ role }) => role === 'user')?.content ?? '';
    return typeof content === 'string' ? content : content.map((part) => ('text' in part ? part.text : '')).join('');
  }
  const [value] = valuesAt(request, name);
  if (value === undefined) throw new TargetError('bad_request', `this case has no value for {{${name}}}`);
  return value;
}

function assertIsOnlyText({ messages }: ProtocolRequest): void {
  const last = messages.at(-1);
  if (last?.role === 'tool') {
    const remedy = 'put {{messages}} in it; or, if the app has run its calls itself, set "executed_path: tool_calls"';
    throw new TargetError('bad_request', `the app handed a call back, but its body cannot carry the result; ${remedy}`);
  }
  if (Array.isArray(last?.content)) {
    throw new TargetError(
      'bad_request',
      "the case has a picture, which {{text}} cannot carry; put {{messages}} in the app's body",
    );
  }
}

function mapTexts(value: unknown, change: (text: string) => unknown): unknown {
  if (typeof value === 'string') return change(value);
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapTexts(item, change)]));
}
