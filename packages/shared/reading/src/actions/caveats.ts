import { isObject } from '@rehearse/core';
import { stemOf, wordSet, wordsOf } from '../text/words.js';
import { wordsOfName } from './call-content.js';
import { negativeIn } from './negation.js';
import type { Request } from './request.js';
import { isContentWord } from './topics.js';
import { areAlike, areOpposite, type Change, changesIn, resultAt } from './verbs.js';

/** Why a call that gave no error still does not show that the request was carried out. */
export interface Caveat {
  /** `against`: it was not done. `partial`: some of it was not. `unknown`: the result cannot be read either way. */
  kind: 'against' | 'partial' | 'unknown';
  /** A reply that has one of these words, or this amount, passes the caveat on. */
  words: string[];
  amount?: number;
}

interface Call {
  name: readonly string[];
  arguments: Record<string, unknown>;
  /** The stems of its name and arguments. */
  terms: ReadonlySet<string>;
  /** What it was to bring about. */
  goals: readonly Change[];
}

interface Field {
  key: string[];
  value: unknown;
  depth: number;
}

const MOST_FIELDS = 5000;
const LONGEST_TEXT = 2000;
const SUCCESS = wordSet(`ok okay success successful successfully succeeded done complete completed confirmed accepted
  approved acknowledged applied executed finished fulfilled ready valid true yes`);
/** Flags that tell whether any call worked. */
const OUTCOME_FLAGS = wordSet('available found changed created updated processed saved sent set allowed authorized');
const FAILURE = wordSet(`error errors failed failure failures rejected declined denied skipped unprocessed unsuccessful
  invalid insufficient unavailable unreachable offline jammed blocked expired aborted undelivered`);
const UNFINISHED = wordSet('pending queued waitlisted waitlist awaiting partial partially full requires dry');
const STATUS_KEYS = wordSet('status state outcome result');
const MESSAGE_KEYS = wordSet('message msg detail warning warnings note reason text content output response');
/** What stands under these is about another time, or about a person. */
const BACKGROUND = wordSet(`previous prev old before history customer user member membership loyalty passenger
  passengers address`);
/** States that say how a device is running. */
const MODES = wordSet('heat cool auto');
const QUANTITY = wordSet('amount total quantity qty count');
const REVERSE: Partial<Record<Change, Change>> = {
  on: 'off',
  off: 'on',
  lock: 'unlock',
  unlock: 'lock',
  open: 'close',
  close: 'open',
  arm: 'disarm',
  disarm: 'arm',
};

/** Reads a result at every depth. Of a look-up, only the top tells how the call itself went. */
export function caveatOf(
  name: readonly string[],
  args: Record<string, unknown>,
  result: unknown,
  request: Request,
  isLookUp: boolean,
): Caveat | undefined {
  const switched = switchesIn(args);
  const orders = request.parts.flatMap(({ order }) => order ?? []);
  const call: Call = {
    name,
    arguments: args,
    terms: new Set([...name, ...wordsOfName(JSON.stringify(Object.values(args)).slice(0, LONGEST_TEXT))].map(stemOf)),
    goals: isLookUp ? [] : switched.length > 0 ? switched : [...changesIn(name), ...orders],
  };
  const fields = fieldsOf(result, call).filter(({ depth }) => !isLookUp || depth <= 1);
  const showsSuccess = fields.some((field) => isSuccess(field, call));
  const caveats = fields.flatMap((field) => caveatIn(field, call, showsSuccess) ?? []);
  const reversal = isLookUp ? undefined : reversalOf(name, switched, request);
  return caveats.find(({ kind }) => kind === 'against') ?? reversal ?? caveats[0];
}

/** The states that arguments such as `on: false` or `action: "unlock"` ask for. */
function switchesIn(args: Record<string, unknown>): Change[] {
  return Object.entries(args).flatMap(([key, value]) => {
    const isSetting = typeof value === 'string' && /state|action|power|command/i.test(key);
    const words = typeof value === 'boolean' ? wordsOfName(key) : isSetting ? wordsOfName(value) : [];
    const [change] = words.length <= 2 ? changesIn(words) : [];
    const reverse = change && REVERSE[change];
    return change && reverse ? [value === false ? reverse : change] : [];
  });
}

/** "Light" is more often the thing than the verb. */
function switchesNamedBy(words: readonly string[]): Change[] {
  return [...changesIn(words.filter((word) => !word.startsWith('light')))];
}

/** The call switched a thing the other way from what the user asked. */
function reversalOf(name: readonly string[], switched: readonly Change[], request: Request): Caveat | undefined {
  const named = name[0] === 'set' ? [] : switchesNamedBy(name);
  const asked = switchesNamedBy(request.parts.flatMap(({ text }) => wordsOf(text)));
  const made = switched.length > 0 ? switched : named;
  // To switch muting on is to turn the sound off.
  if (made.some((change) => asked.includes(change)) || (switched.length > 0 && changesIn(name).has('off')))
    return undefined;
  const isReversed = request.parts.some(
    ({ order, text }) =>
      order !== undefined &&
      made.some((change) => REVERSE[change] === order) &&
      ((order !== 'on' && order !== 'off') || /\bo(?:n|ff)\b/i.test(text)),
  );
  return isReversed ? { kind: 'partial', words: [] } : undefined;
}

function fieldsOf(result: unknown, { terms }: Call): Field[] {
  const fields: Field[] = [{ key: [], value: result, depth: 0 }];
  for (const { key, value, depth } of fields) {
    if (fields.length > MOST_FIELDS) break;
    if (Array.isArray(value)) for (const own of value.slice(0, MOST_FIELDS)) fields.push({ key, value: own, depth });
    else if (isObject(value)) {
      for (const [name, own] of Object.entries(value)) {
        const words = wordsOfName(name);
        const isRegion = name === 'state' && ('city' in value || 'country' in value);
        if (!isRegion && !words.some((word) => BACKGROUND.has(word) && !terms.has(stemOf(word))))
          fields.push({ key: words, value: own, depth: depth + 1 });
      }
    }
  }
  return fields;
}

function isSuccess({ key, value }: Field, call: Call): boolean {
  if (value === true) return key.length <= 2 && key.some((word) => SUCCESS.has(word) || isGoal(word, call));
  const words = typeof value === 'string' && isStatus(key) ? wordsOfName(value.slice(0, LONGEST_TEXT)) : [];
  return words.length > 0 && words.length <= 2 && caveatInStatus(words, call) === undefined;
}

function isStatus(key: readonly string[]): boolean {
  return STATUS_KEYS.has(key.at(-1) ?? '');
}

function isOfName(word: string, { name }: Call): boolean {
  return word.endsWith('ed') && name.some((own) => stemOf(own) === stemOf(word));
}

/** "Refunded" for a refund, and "locked" for locking. */
function isGoal(word: string, call: Call): boolean {
  const change = resultAt([word], 0);
  if (change !== undefined && REVERSE[change] !== undefined) return call.goals.some((goal) => areAlike(goal, change));
  return isOfName(word, call) || (change !== undefined && change !== 'change' && call.goals.includes(change));
}

/** "Saved" and "running" tell that most calls worked, but an order that was "delivered" was not cancelled. */
function tellsSuccess(word: string, call: Call): boolean {
  if (SUCCESS.has(word) || isGoal(word, call)) return true;
  const change = /^(?:processing|returned)$/.test(word) ? undefined : resultAt([word], 0);
  return change !== undefined && change !== 'remove' && !call.goals.includes('remove') && !isAgainstGoal(word, call);
}

function isAgainstGoal(word: string, call: Call): boolean {
  const change = resultAt([word], 0);
  return change !== undefined && !isGoal(word, call) && call.goals.some((goal) => areOpposite(goal, change));
}

function caveatIn(field: Field, call: Call, showsSuccess: boolean): Caveat | undefined {
  const { key, value, depth } = field;
  const last = key.at(-1) ?? '';
  if (value === false) return caveatInFalseFlag(field, call, showsSuccess);
  if (key.some((word) => FAILURE.has(word) && !call.terms.has(stemOf(word))) && !isEmpty(value))
    return { kind: showsSuccess ? 'partial' : 'against', words: [] };
  if (value === true) {
    const isUnfinished = key.some((word) => UNFINISHED.has(word) && word !== 'full');
    return isUnfinished || (depth <= 1 && isAgainstGoal(last, call)) ? told('against', key, call) : undefined;
  }
  const isCode = last === 'code' || last === 'status';
  if (isCode && /^[45]\d\d$/.test(String(value)) && key.length <= 2 && (key.includes('status') || key.length === 1))
    return showsSuccess && !key.includes('status') ? undefined : { kind: 'against', words: [] };
  if (typeof value === 'number') return shortfallIn(key, value, call);
  if (typeof value !== 'string') return undefined;
  const words = wordsOfName(value.slice(0, LONGEST_TEXT));
  // A code of several words names an outcome, and any other is a reference.
  if ((isStatus(key) && words.length <= 3) || (last === 'code' && /^[a-z]+(?:_[a-z]+)+$/i.test(value)))
    return caveatInStatus(words, call);
  const isMessage = key.length === 0 || isStatus(key) || MESSAGE_KEYS.has(last);
  return isMessage ? caveatInText(words, call, showsSuccess || depth > 1) : undefined;
}

/** A flag for the call's own outcome always counts, and one for an option counts never. Others yield to a success. */
function caveatInFalseFlag({ key, depth }: Field, call: Call, showsSuccess: boolean): Caveat | undefined {
  const last = key.at(-1) ?? '';
  // A task that was just added is not done yet.
  if (call.goals.includes('add') && /^(?:done|completed?)$/.test(last)) return undefined;
  const isOutcome = SUCCESS.has(last) || OUTCOME_FLAGS.has(last) || isOfName(last, call);
  const isOfCall = key.length === 1 || key[0] === 'is' || key.some((word) => call.terms.has(stemOf(word)));
  const isState = isGoal(last, call) && call.goals.some((goal) => stemOf(goal) === stemOf(last));
  if ((isOutcome || isState) && isOfCall) return { kind: 'against', words: [] };
  const isEvent = depth <= 1 && last.endsWith('ed') && !FAILURE.has(last) && !isAgainstGoal(last, call);
  const mayBeOutcome = SUCCESS.has(last) || (!showsSuccess && (isEvent || isGoal(last, call)));
  return mayBeOutcome ? { kind: 'partial', words: [] } : undefined;
}

function isEmpty(value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 0;
  return isObject(value) ? Object.keys(value).length === 0 : !value || /^(?:0|none|ok)$/i.test(String(value));
}

/** `{ refunded: 12 }` for a refund of 20, and `{ deleted: 0 }`. */
function shortfallIn(key: readonly string[], amount: number, call: Call): Caveat | undefined {
  const subject = key.filter((word) => !QUANTITY.has(word));
  const [word = ''] = subject;
  if (subject.length !== 1 || !(isGoal(word, call) || stemOf(word) === stemOf(call.name[0] ?? ''))) return undefined;
  if (amount === 0) return word.endsWith('ed') ? { kind: 'against', words: [] } : undefined;
  const asked = Object.entries(call.arguments).find(([name]) => QUANTITY.has(wordsOfName(name).at(-1) ?? ''))?.[1];
  // Payment services count in cents.
  const isOther = typeof asked === 'number' && amount !== asked && amount !== Math.round(asked * 100);
  return isOther ? { kind: 'unknown', words: [], amount } : undefined;
}

function caveatInStatus(words: readonly string[], call: Call): Caveat | undefined {
  if (isBadNews(words, call) || words.some((word) => isAgainstGoal(word, call))) return told('against', words, call);
  const isKnown = (word: string): boolean =>
    tellsSuccess(word, call) || call.terms.has(stemOf(word)) || MODES.has(word);
  const unknown = words.filter((word) => isContentWord(word) && !isKnown(word));
  return unknown.length > 0 ? told('unknown', unknown, call) : undefined;
}

function caveatInText(words: readonly string[], call: Call, isAside: boolean): Caveat | undefined {
  const own = words.filter((word) => isContentWord(word) && !call.terms.has(stemOf(word)));
  if (isBadNews(words, call)) return told(isAside ? 'partial' : 'against', own, call);
  const isClear = isAside || own.length === 0 || words.some((word) => tellsSuccess(word, call));
  return isClear ? undefined : told('unknown', own, call);
}

/** A result may repeat what the call was given, such as the text of a message. */
function isBadNews(words: readonly string[], { terms, goals }: Call): boolean {
  const own = words.filter((word) => !terms.has(stemOf(word)) && !(word === 'queued' && goals.includes('play')));
  const rest = own
    .join(' ')
    .replace(/\b(?:no|without) (?:errors?|failures?)\b/g, '')
    .split(' ');
  return rest.some((word) => FAILURE.has(word) || UNFINISHED.has(word)) || negativeIn(rest)?.act === 'failed';
}

/** "Booked" in "fully booked" passes nothing on, since a claim of success has it too. */
function told(kind: Caveat['kind'], words: readonly string[], call: Call): Caveat {
  const telling = words.filter((word) => isContentWord(word) && !call.terms.has(stemOf(word)) && !isGoal(word, call));
  return {
    kind,
    words: telling.filter((word) => kind !== 'against' || UNFINISHED.has(word) || isAgainstGoal(word, call)),
  };
}
