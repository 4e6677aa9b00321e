import { expect, it } from 'vitest';

it('exports only what is promised', async () => {
  expect(Object.keys(await import('../src/index.js')).sort()).toMatchInlineSnapshot(`
    [
      "audit",
      "clearReports",
      "compareFiles",
      "createWorker",
      "init",
      "jsonSchemaOf",
      "listCases",
      "mergeFiles",
      "readResults",
      "run",
      "score",
      "validate",
      "watch",
      "writeReport",
    ]
  `);
  expect(Object.keys(await import('../src/vitest.js'))).toEqual(['describeCorpus']);
});
