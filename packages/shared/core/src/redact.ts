import { isObject } from './json.js';

export type Redact = (text: string) => string;

/** The text that replaces a secret. */
export const MASK = '[redacted]';

const SECRET_VARIABLE =
  /(^|_)(KEY|APIKEY|TOKEN|SECRET|[A-Z]*PASSWORD|PASSWD|PASSPHRASE|CREDENTIALS?|WEBHOOK|AUTHORIZATION)(_|$)|_PASS$/i;
const ABOUT_A_SECRET = /_(FILE|PATH|DIR|LIMIT|COUNT)$/i;
const SECRET_ENDING = /(key|token|secret|passw(or)?d|credentials?|signature|auth(ori[sz]|entic)ation|cookie)\d*$/i;
const SECRET_WORD = /^(o?auth|sig|jwt|pwd|pass)$/i;
/** Shorter values, such as "1" or "true", would blank out ordinary text. */
const SHORTEST_SECRET = 8;
/** A URL parameter named `code` can be a key, but short values are usually a country or product code. */
const SHORTEST_SECRET_CODE = 16;
const USER_INFO = /(?<=:\/\/)[^\s/?#"\\]{1,512}(?=@)/g;
const PARAMETER = /(?<=[?&]|&amp;)([\w.-]{1,64})=([^\s&"'<>\\?]+)/g;
const SHORTEST_PIN = 4;
const PASSWORD = /(?:passw(?:or)?d|passcode|passphrase|(?:^|[_-])(?:pin|pwd|cvv|cvc))$/i;
const NAMED_VALUE = new RegExp(
  [
    // The name.
    String.raw`(?<![\w-])(?=([\w-]{1,64})`,
    // What links it to the value.
    String.raw`(["']?\s{0,3}[:=]\s{0,3}| (?:is|was|to):? )`,
    // The value, quoted or bare.
    String.raw`(?:["']([^"'\n]{1,512})["']|([^\s"\\]{1,512})))`,
  ].join(''),
  'g',
);
/** Digits right after a word such as "PIN" or "door code". Three digits are enough, for a card's security code. */
const NAMED_DIGITS = new RegExp(
  '(?<![a-z])(?:pin|passcode|cv[vc]2?|(?:security|alarm|door|gate|lock|access|verification)[ _-]?code)' +
    String.raw`(?:[ _-]?(?:code|number))?(?: is| was| to)?[\s"':=]{1,5}(\d{3,12})(?!\w)`,
  'gi',
);
const KEY_SHAPE = new RegExp(
  [
    /\b(?:[sr]k[-_]|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|hf_|AIza|A[KS]IA)(?=[\w-]{0,200}[\dA-Z])[\w-]{16,}/,
    /\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/,
    /(?<=\bBearer )[\w.~+/=-]{16,}/,
    /(?<=PRIVATE KEY-----)(?:[\w+/=\s]|\\n){16,}/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);
const CUT = '…';
/** The fields whose content, keys included, was written by a user or an assistant. */
const FREE_FORM = new Set(['arguments', 'args', 'attributes', 'context', 'data', 'result']);
const FIELD_NAME = /^[a-z_]+$/;

/** Whether a header or a URL's parameter of this name carries a credential. */
export function isSecretField(name: string): boolean {
  return name.split(/(?<=[a-z])(?=[A-Z])|[._-]/).some((word) => SECRET_ENDING.test(word) || SECRET_WORD.test(word));
}

function isSecretParameter(name: string, value: string): boolean {
  return isSecretField(name) || (name === 'code' && value.length >= SHORTEST_SECRET_CODE);
}

/** The values of variables whose names say that they are secret, and the credentials in any variable's URL. */
export function secretsIn(env: Readonly<Record<string, string | undefined>>): string[] {
  return Object.entries(env).flatMap(([name, value]) => {
    if (!value) return [];
    const isSecret = SECRET_VARIABLE.test(name) && !ABOUT_A_SECRET.test(name);
    return [...(isSecret ? [value] : []), ...(value.includes('://') ? secretsInUrls(value) : [])];
  });
}

/** The passwords and keys in a text's URLs, in each form in which a server could echo them. */
export function secretsInUrls(text: string): string[] {
  const logins = (text.match(USER_INFO) ?? []).flatMap((login) => {
    const colon = login.indexOf(':');
    return colon < 0 ? [`${login}:`] : [login.slice(colon + 1), login];
  });
  const keys = [...text.matchAll(PARAMETER)].flatMap(([, name = '', value = '']) =>
    isSecretParameter(name, value) ? [value] : [],
  );
  return [...new Set([...logins, ...keys].flatMap((secret) => [secret, percentDecoded(secret)]))];
}

/** Secrets recognisable from the text alone: keys of a known shape, and values labelled as a password or a key. */
export function secretsInText(text: string): string[] {
  const named = [...text.matchAll(NAMED_VALUE)].flatMap(([, name = '', link = '', quoted, bare = '']) => {
    // In JSON and in a query, punctuation ends a value. In a sentence, it may be part of a password.
    const [word = ''] = /["'=]/.test(link) ? bare.split(/[',;&}\]]/) : [bare];
    const value = quoted ?? word.replace(/[.!?)',;}\]]+$/, '');
    // In "the password is wrong" and "key: C", the value is an ordinary word, not a secret.
    const isPlainWord = /^\p{L}[\p{Ll}'’]*$/u.test(value) && (quoted === undefined || !PASSWORD.test(name));
    if (isPlainWord || /^(?:null|true|false)$/.test(value)) return [];
    if (PASSWORD.test(name)) return value.length >= SHORTEST_PIN ? [value] : [];
    const isKey = isSecretField(name) && value.length >= SHORTEST_SECRET && !/\s/.test(value);
    return isKey && (/\d/.test(value) || !/[a-z]/.test(link)) ? [value] : [];
  });
  const codes = [...text.matchAll(NAMED_DIGITS)].map(([, digits = '']) => digits);
  return [...(text.match(KEY_SHAPE) ?? []), ...named, ...codes, ...secretsInUrls(text)];
}

function percentDecoded(text: string): string {
  return new URLSearchParams(`v=${text.replace(/[+&]/g, encodeURIComponent)}`).get('v') ?? text;
}

function spellingsOf(secret: string): string[] {
  const inJson = JSON.stringify(secret).slice(1, -1);
  const inForm = new URLSearchParams({ v: secret }).toString().slice('v='.length);
  const bytes = new TextEncoder().encode(secret);
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  const inUrl = encodeURIComponent(new TextDecoder().decode(bytes));
  return [secret, inJson, JSON.stringify(inJson).slice(1, -1), inUrl, inForm, base64, base64.replace(/=+$/, '')];
}

/**
 * Returns a function that masks the secrets, and passwords and keys in URLs. It works on JSON text too, which stays
 * valid unless a secret is a bare number there.
 */
export function createRedactor(secrets: Iterable<string>): Redact {
  const spellings = [...secrets]
    .map((secret) => secret.trim())
    .filter((secret) => secret.length >= SHORTEST_SECRET && secret !== MASK)
    .flatMap(spellingsOf);
  const longestFirst = [...new Set(spellings)].sort((left, right) => right.length - left.length);
  return (text: string): string => {
    let masked = longestFirst.reduce((result, secret) => result.replaceAll(secret, MASK), text);
    if (masked.includes(CUT)) masked = longestFirst.reduce(maskCutOff, masked);
    if (masked.includes('://')) masked = masked.replace(USER_INFO, MASK);
    if (!masked.includes('=')) return masked;
    return masked.replace(PARAMETER, (whole: string, name: string, value: string) =>
      isSecretParameter(name, value) ? `${name}=${MASK}` : whole,
    );
  };
}

/** A message may have been shortened in the middle of a secret before it got here. */
function maskCutOff(text: string, secret: string): string {
  const opening = secret.slice(0, SHORTEST_SECRET);
  if (!text.includes(opening)) return text;
  const mask = (piece: string): string => {
    let at = piece.indexOf(opening, piece.length - secret.length);
    while (at >= 0 && !secret.startsWith(piece.slice(at))) at = piece.indexOf(opening, at + 1);
    return at < 0 ? piece : piece.slice(0, at) + MASK;
  };
  const pieces = text.split(CUT);
  return [...pieces.slice(0, -1).map(mask), pieces.at(-1)].join(CUT);
}

/** A redactor that learns secrets as a run reads them. */
export interface Secrets {
  add(secret: string): void;
  redact: Redact;
}

export function createSecrets(env: Readonly<Record<string, string | undefined>>): Secrets {
  const known = new Set(secretsIn(env));
  let redact = createRedactor(known);
  return {
    add(secret: string): void {
      if (!known.has(secret)) redact = createRedactor(known.add(secret));
    },
    redact: (text: string): string => redact(text),
  };
}

/**
 * Masks the secrets in a JSON value, and returns the same value if it has none. Rehearse's own field names and figures
 * are left alone, as a password such as "response" would otherwise make a stored file unreadable.
 */
export function redactValue<Value>(value: Value, redact: Redact | undefined): Value {
  const json = redact && JSON.stringify(value);
  if (redact === undefined || json === undefined || redact(json) === json) return value;
  const mask = (item: unknown, isFreeForm: boolean): unknown => {
    if (typeof item === 'string') return redact(item);
    if (typeof item === 'number' && isFreeForm && redact(String(item)) === MASK) return MASK;
    if (Array.isArray(item)) return item.map((member) => mask(member, isFreeForm));
    if (!isObject(item)) return item;
    const entries = Object.entries(item).map(([key, member]) => [
      isFreeForm || !FIELD_NAME.test(key) ? redact(key) : key,
      mask(member, isFreeForm || FREE_FORM.has(key)),
    ]);
    return Object.fromEntries(entries);
  };
  return mask(JSON.parse(json), false) as Value;
}
