import { hash } from 'node:crypto';
import { isObject, MASK, type Redact, secretsInText } from '@rehearse/core';

/** Replaces what is private in any JSON value. */
export type Scrub = <Value>(value: Value) => Value;

// The backslash keeps the "n" of an escaped line end in JSON text out of an address.
const EMAIL =
  /(?<=^|[^\p{L}\p{N}._%+\\-]|\\[nrt])[\p{L}\p{N}._%+-]{1,64}(?:@|%40)[\p{L}\p{N}-]{1,63}(?:\.[\p{L}\p{N}-]{1,63}){0,5}\.\p{L}{2,24}/gu;
const DIGIT_RUN = /(?<=^|[^\w.+-]|\\[nrt]|\p{L}[.-])(?:\+ ?)?\(?\d(?:[ .\u00a0-]?\)?[ .-]?\(?\d){6,40}(?![\w]|:\d)/gu;
const CARD = /(?<!\d)(?:[2-6]\d{3}(?:[ -]?\d{4}){3}|3\d{3}[ -]?\d{6}[ -]?\d{4,5}|4\d{12}|[3-6]\d{16,18})(?!\d)/g;
const PHONES = [
  /^\+[\d (). \u00a0-]{8,22}$/,
  /^\(?0\d{1,4}\)?(?:[ .\u00a0-]?\d){7,9}$/,
  /(?<!\d)(?:1[ .-]?)?\(?[2-9]\d\d\)?[ .\u00a0-]?\d{3}[ .\u00a0-]?\d{4}(?!\d)/,
  /^[2-9]\d[1-9]-\d{4}$/,
];
const DATE = /^(?:\d{4}-\d\d-\d\d|\d\d[.-]\d\d[.-]\d{4})\b/;
const SHORTEST_FREE_SECRET = 8;

/**
 * Replacements are deterministic, so a value gets the same one in messages, calls, results and later imports. Secrets
 * are found by searching `whole`, and then replaced everywhere.
 */
export function createScrub(whole: unknown, redact: Redact): Scrub {
  const secrets = [...new Set(textsIn(whole).flatMap(secretsInText))].sort((left, right) => right.length - left.length);
  const scrubText = (text: string): string => {
    const masked = redact(secrets.reduce(withoutSecret, text)).replaceAll(MASK, 'secret');
    const withoutMail = /@|%40/.test(masked) ? masked.replace(EMAIL, emailFor) : masked;
    return withoutMail.replace(DIGIT_RUN, numberFor);
  };
  const scrub = (value: unknown): unknown => {
    if (typeof value === 'string') return scrubText(value);
    if (Number.isSafeInteger(value)) return Number(scrubText(String(value))) || value;
    if (Array.isArray(value)) return value.map(scrub);
    if (!isObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [scrubText(key), scrub(item)]));
  };
  return scrub as Scrub;
}

/** Every string in the value. Fields are also listed with their names, which may mark them as secret. */
function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) =>
    typeof item === 'object' || Array.isArray(value) ? textsIn(item) : [String(item), JSON.stringify({ [key]: item })],
  );
}

function digitsFor(text: string, count: number): string {
  return BigInt(`0x${hash('sha256', text)}`)
    .toString()
    .slice(-count);
}

/** A PIN stays a number, so that it still fits its schema. */
function withoutSecret(text: string, secret: string): string {
  if (!text.includes(secret)) return text;
  const standIn = /^\d+$/.test(secret)
    ? `9${digitsFor(secret, secret.length).slice(1)}`
    : `secret-${digitsFor(secret, 6)}`;
  const pieces = text.split(secret);
  const isInsideWord = (before: string, after: string): boolean =>
    secret.length < SHORTEST_FREE_SECRET && (/\w$/.test(before) || /^\w/.test(after));
  return pieces.reduce((done, piece) => done + (isInsideWord(done, piece) ? secret : standIn) + piece);
}

/** In a URL, the "@" is written "%40". */
function emailFor(address: string): string {
  const at = address.includes('@') ? '@' : '%40';
  return `user${digitsFor(address.toLowerCase().replace(at, '@'), 6)}${at}example.com`;
}

/** Replaces digits but keeps their layout. A card keeps its last four digits, which people use to refer to it. */
function numberFor(run: string): string {
  const withoutCards = run.replace(CARD, (card) => {
    const digits = card.replace(/\D/g, '');
    const hidden = `4000${digitsFor(digits, digits.length - 8)}${digits.slice(-4)}`;
    return /[ -]/.test(card) || passesLuhn(digits) ? withLastDigits(card, hidden) : card;
  });
  const pattern = PHONES.find((own) => own.test(run));
  if (withoutCards !== run || pattern === undefined || DATE.test(run)) return withoutCards;
  // The last digits are the same with and without a country code.
  return run.replace(new RegExp(pattern, 'g'), (phone) =>
    withLastDigits(phone, `555${digitsFor(phone.replace(/\D/g, '').slice(-7), 4)}`),
  );
}

function withLastDigits(written: string, digits: string): string {
  let at = digits.length - written.replace(/\D/g, '').length;
  return written.replace(/\d/g, (digit) => digits[at++] ?? digit);
}

function passesLuhn(digits: string): boolean {
  const values = [...digits].reverse().map((digit, place) => Number(digit) * (place % 2 === 1 ? 2 : 1));
  return values.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}
