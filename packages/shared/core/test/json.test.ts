import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseExactJson, standardSchema } from '../src/index.js';

test('no whole number loses a digit, and no text is changed', () => {
  const whole = fc.bigInt({ min: -(10n ** 22n), max: 10n ** 22n });
  const property = fc.property(whole, fc.string(), (number, text) => {
    const label = `${text}: ${number}`;
    const [same, read, fraction] = parseExactJson(`[${JSON.stringify(label)}, ${number}, ${number}.5]`);
    expect([same, String(read), typeof fraction]).toEqual([label, String(number), 'number']);
    expect(typeof read).toBe(Number.isSafeInteger(Number(number)) ? 'number' : 'string');
  });
  fc.assert(property, { seed: 15 });
});

test('a standard schema is sent as it was written', () => {
  const properties = { id: { type: ['string', 'null'], default: null }, ref: { const: { nullable: true } } };
  const schema = { type: 'object', properties, required: ['id'], additionalProperties: false };
  expect(JSON.stringify(standardSchema(schema))).toBe(JSON.stringify(schema));
});
