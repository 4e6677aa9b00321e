import { expect, it } from 'vitest';

it('exports only what is promised', async () => {
  expect(Object.keys(await import('../src/index.js')).sort()).toMatchInlineSnapshot(`
    [
      "InputError",
      "MASK",
      "TargetError",
      "assistantMessage",
      "cannotWrite",
      "countOf",
      "createRandom",
      "createRedactor",
      "createSecrets",
      "faultOf",
      "formatProblem",
      "groupBy",
      "isObject",
      "isSecretField",
      "localTarget",
      "mean",
      "messageOf",
      "nearest",
      "percentilesOf",
      "rateOf",
      "readToolCall",
      "redactValue",
      "round",
      "secretsIn",
      "secretsInUrls",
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
