import { isObject, type JsonObject, MASK, type Redact, TargetError } from '@rehearse/core';
import { type Answer, jsonCopy, masked } from './data.js';

/** A request as it is stored, and as it was sent. */
interface MaskedRequest {
  masked: unknown;
  sent: unknown;
}

const NUMBERED_MASK = /\[redacted:(\d+)\]/g;
/** The parts of a reply that describe how it was fetched, and that no verdict depends on. */
const NOT_JUDGED = { retried: undefined, repairs: undefined, provider: undefined, model: undefined };

export function hasMask(reply: unknown): boolean {
  const json = JSON.stringify(isObject(reply) ? { ...reply, ...NOT_JUDGED } : reply) ?? '';
  return json.includes(MASK) || json.search(NUMBERED_MASK) >= 0;
}

/** The word of `plain` at each mask, if the two texts are otherwise the same. */
export function textsBehindMasks(maskedText: string, plain: string): string[] | undefined {
  const pieces = maskedText.split(MASK).map((piece) => piece.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return new RegExp(`^${pieces.join('(\\S+?)')}$`).exec(plain)?.slice(1);
}

/** Walks two values of the same shape, in an order that does not depend on the file's key order. */
function mapMaskedTexts(value: unknown, plain: unknown, map: (text: string, plain: string) => string): unknown {
  if (typeof value === 'string')
    return value.includes(MASK) ? map(value, typeof plain === 'string' ? plain : '') : value;
  if (typeof value !== 'object' || value === null) return value;
  const member = (key: string | number): unknown =>
    mapMaskedTexts((value as JsonObject)[key], (plain as JsonObject | undefined)?.[key], map);
  if (Array.isArray(value)) return value.map((_, index) => member(index));
  const keys = Object.keys(value).sort();
  return Object.fromEntries(keys.map((key) => [key, member(key)]));
}

function secretsOf({ masked: request, sent }: MaskedRequest): (string | undefined)[] {
  const secrets: (string | undefined)[] = [];
  mapMaskedTexts(request, sent, (text, plain) => {
    const found = textsBehindMasks(text, plain);
    for (let index = 0; index < text.split(MASK).length - 1; index++) secrets.push(found?.[index]);
    return text;
  });
  return secrets;
}

/** The reply as it is stored. A secret that it repeats from the request is numbered, so a replay can put it back. */
export function maskReply(given: unknown, asked: MaskedRequest, redact: Redact): Answer {
  const reply = masked(given, redact);
  if (!hasMask(reply)) return { reply };
  const plain = jsonCopy(given);
  if (JSON.stringify(reply) === JSON.stringify(plain)) return { reply, verbatim: true };
  const secrets = secretsOf(asked);
  if (secrets.length === 0) return { reply };
  const numbered = mapMaskedTexts(reply, plain, (text, plainText) => {
    const found = textsBehindMasks(text, plainText) ?? [];
    return text.replaceAll(MASK, () => {
      const number = found.length > 0 ? secrets.indexOf(found.shift()) : -1;
      return number < 0 ? MASK : `[redacted:${number}]`;
    });
  });
  return { reply: numbered, echoes: true };
}

/**
 * Restores the secrets in an answer. Throws if it cannot, since judging a mask instead of a secret would hide a leak.
 */
export function unmaskReply(answer: Answer, asked: MaskedRequest, file: string): Answer {
  if (answer.verbatim || !hasMask(answer.reply)) return answer;
  const secrets = answer.echoes ? secretsOf(asked) : [];
  const json = JSON.stringify(answer.reply).replace(NUMBERED_MASK, (mask: string, number: string) =>
    JSON.stringify(secrets[Number(number)] ?? mask).slice(1, -1),
  );
  const reply: unknown = JSON.parse(json);
  if (!hasMask(reply)) return { ...answer, reply };
  throw new TargetError(
    'cassette_miss',
    `this reply held a secret, which ${file} does not store, so a replay cannot judge it. Play the case live.`,
  );
}
