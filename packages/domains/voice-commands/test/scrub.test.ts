import { createRedactor } from '@rehearse/core';
import { expect, it } from 'vitest';
import { createScrub } from '../src/import/scrub.js';

const scrub = <Value>(value: Value) => createScrub(value, createRedactor(['from-the-environment']))(value);
const key = `sk-${'aB3'.repeat(8)}`;

it.each([
  ['Write to Ann.Lee+x@mail.co.uk.', 'Ann.Lee'],
  ['Call (415) 867-2671, please', '867-2671'],
  ['Call 4158672671.', '8672671'],
  ['It is +44 20 7946 0958', '7946'],
  ['Ring 07700 900123 now', '900123'],
  ['card 4111 1111 1111 1111 12/28', '1111 1111 1111'],
  ['{"card":"5555555555554444"}', '55555555'],
  ['Amex 3782-822463-10005', '822463'],
  [`Use ${key}`, key],
  ['my password is hunter22.', 'hunter22'],
  ['{"password": "swordfish"}', 'swordfish'],
  ['My PIN is 4821', '4821'],
  ['The password is Tr0ub&dor,3x, thanks', 'dor'],
  ['password: a&bcdef9', 'bcdef'],
  ['Change my password to hunter22', 'hunter22'],
  ['Disarm it, PIN 4821', '4821'],
  ['The door code is 4821.', '4821'],
  ['{"alarm_code":4821}', '4821'],
  ['cvv 737', '737'],
  ['{"cvc":"737"}', '737'],
  ['https://x.test/?to=bob%40corp.com', 'corp'],
  ['Authorization: Bearer abcdefgh12345678zz', 'abcdefgh'],
  ['postgres://app:s3cretpass@db/x', 's3cretpass'],
  ['it is from-the-environment', 'environment'],
])('replaces what is private in %s', (text, part) => {
  expect(scrub(text)).not.toContain(part);
});

it.each([
  'On 2026-03-02 at 10:30, or 02.03.2026 14:00, for $1,250.00',
  'Order 1234567890123456, flight HAT069, user mia_li_3668, at 1715800000',
  'The password is wrong, and the key is underneath',
  '{"lat": 52.5200066, "ip": "192.168.100.200", "key": "C"}',
  'Between 100-2000 people',
  "Set pin 13 high, spin 360 degrees, and look up zip code 94110. The password is Bob's, the key to happiness",
])('leaves %s', (text) => {
  expect(scrub(text)).toBe(text);
});

it('gives one thing one stand-in, however it is written, and keeps JSON valid', () => {
  const [said, args, result] = scrub<any[]>([
    'I am A@b.org on (415) 867-2671, and 4821 opens it',
    { to: 'a@b.org', phone: '+14158672671', pin: 4821 },
    JSON.stringify({ text: 'To:\na@b.org\n4158672671', other: 'c@b.org' }),
  ]);
  expect(said).toBe(`I am ${args.to} on (415) 555-${args.phone.slice(-4)}, and ${args.pin} opens it`);
  expect(args.pin).not.toBe(4821);
  expect(JSON.parse(result).text).toBe(`To:\n${args.to}\n${args.phone.slice(2)}`);
  expect(JSON.parse(result).other).not.toBe(args.to);
});

it('keeps the rest of a URL, and gives an address in it the same stand-in', () => {
  const [address, url] = scrub(['bob@corp.com', '/find?to=bob%40corp.com&password=hunter22&page=2']);
  expect(url).toBe(`/find?to=${encodeURIComponent(address!)}&password=secret&page=2`);
});
