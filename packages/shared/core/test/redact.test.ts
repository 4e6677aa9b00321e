import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createRedactor, createSecrets, redactValue, secretsIn, secretsInUrls } from '../src/redact.js';

const byName = createRedactor([]);

it.each(['api_key', 'auth_token', 'subscription-key', 'X-Amz-Signature', 'authSig', 'client_secret', 'accesskey2'])(
  'masks the parameter %s, in a whole address or an echoed path',
  (name) => {
    expect(byName(`http://host/a?x=1&${name}=abc&y=2`)).toBe(`http://host/a?x=1&${name}=[redacted]&y=2`);
    expect(byName(`cannot GET /a?${name}=abc now`)).toBe(`cannot GET /a?${name}=[redacted] now`);
    expect(byName(`?next=/a?${name}=abc`)).toBe(`?next=/a?${name}=[redacted]`);
  },
);

it.each(['/a?keyword=tea&author=me&design=2&code=GB&max_tokens=9', 'https://host?to=me@example.org', 'the key=C'])(
  'leaves %s alone',
  (text) => expect(byName(text)).toBe(text),
);

it("masks a URL's credentials in the forms that a server echoes", () => {
  const redact = createRedactor(secretsInUrls('http://anna:p%40ss@host/a?api_key=one%2Btwo+three&room=kitchen1'));
  expect(redact(`Basic ${btoa('anna:p@ss')}, one+two+three, kitchen1`)).toBe('Basic [redacted], [redacted], kitchen1');
  expect(secretsIn({ DATABASE_URL: 'postgres://app:long-password@db/x' })).toContain('long-password');
  expect(secretsIn({ PGPASSWORD: 'a', SMTP_PASS: 'b', PWD: '/home', TOKEN_FILE: 'c' })).toEqual(['a', 'b']);
});

it('masks the keys and numbers that others wrote, and none of our own', () => {
  const redact = createRedactor(['response', 'Key-12345', '12345678']);
  const call = { arguments: { response: 1, pin: 12345678 } };
  expect(redactValue({ response_time_ms: 12345678, call, seen: { 'Key-12345': 1 } }, redact)).toEqual({
    response_time_ms: 12345678,
    call: { arguments: { '[redacted]': 1, pin: '[redacted]' } },
    seen: { '[redacted]': 1 },
  });
});

it('leaves no secret anywhere in a call', () => {
  const secret = fc.string({ unit: 'grapheme', minLength: 4 }).map((text) => `S3c${text}r3T`);
  const property = fc.property(secret, fc.string(), (value, around) => {
    const secrets = createSecrets({});
    secrets.add(value);
    const call = { text: around + value, arguments: { [value]: [JSON.stringify({ value })] } };
    expect(JSON.stringify(redactValue(call, secrets.redact))).not.toContain('r3T');
  });
  fc.assert(property, { seed: 1 });
});
