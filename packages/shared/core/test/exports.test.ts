import { expect, it } from 'vitest';

it('exports only what is promised', async () => {
  expect(Object.keys(await import('../src/index.js')).sort()).toMatchInlineSnapshot(`
    [
      "InputError",
      "TargetError",
      "assistantMessage",
      "cannotWrite",
      "countOf",
      "createRandom",
      "createRedactor",
      "faultOf",
      "formatProblem",
      "groupBy",
      "isObject",
      "localTarget",
      "mean",
      "messageOf",
      "nearest",
      "percentilesOf",
      "rateOf",
      "readToolCall",
      "round",
      "secretsIn",
      "stableStringify",
      "suggest",
      "systemClock",
      "toolMessage",
      "truncate",
      "withTimeout",
      "wrapAngle",
    ]
  `);
});
