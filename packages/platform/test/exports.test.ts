import { expect, it } from 'vitest';

it('exports only what is promised', async () => {
  expect(Object.keys(await import('../src/index.js')).sort()).toMatchInlineSnapshot(`
    [
      "audit",
      "calibrate",
      "clearReports",
      "compareFiles",
      "createWorker",
      "importSuite",
      "init",
      "jsonSchemaOf",
      "listCases",
      "mergeFiles",
      "readResults",
      "readRulings",
      "review",
      "run",
      "score",
      "serve",
      "validate",
      "watch",
      "writeReport",
    ]
  `);
  expect(Object.keys(await import('../src/vitest.js'))).toEqual(['describeCorpus']);
});
