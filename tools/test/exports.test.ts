import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { declaredExports, packageEntries } from '../checks/exports.js';

// The jest entries extend the global one.
beforeAll(() => void vi.stubGlobal('expect', expect));
afterAll(() => void vi.unstubAllGlobals());

const entries = packageEntries().map((entry) => [entry.name, entry]);

// After a deliberate change, "vitest -u" pins it.
it.each(entries)('%s', async (_name, { types, code }) => {
  const values = Object.keys(await import(pathToFileURL(code).href)).sort();
  const declared = [...new Set(declaredExports(types))].sort();
  expect(declared).toEqual(expect.arrayContaining(values));
  const typeNames = declared.filter((own) => !values.includes(own));
  expect([...values, ...typeNames.map((own) => `type ${own}`)]).toMatchSnapshot();
});

it('has these entries', () => {
  expect(entries.map(([name]) => name)).toMatchSnapshot();
});

it.each(entries.filter(([name]) => name.endsWith('/jest')))('%s is the same in CommonJS', async (name, { code }) => {
  const required = createRequire(import.meta.url)(name);
  expect(Object.keys(required).sort()).toEqual(Object.keys(await import(pathToFileURL(code).href)).sort());
});
