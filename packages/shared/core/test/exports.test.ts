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
      "exactNumber",
      "faultOf",
      "formatProblem",
      "groupBy",
      "isObject",
      "isSecretField",
      "localTarget",
      "mean",
      "messageOf",
      "nearest",
      "parseExactJson",
      "percentilesOf",
      "rateOf",
      "readToolCall",
      "redactValue",
      "round",
      "secretsIn",
      "secretsInUrls",
      "stableStringify",
      "standardSchema",
      "suggest",
      "systemClock",
      "toolMessage",
      "truncate",
      "withTimeout",
      "wrapAngle",
    ]
  `);
});
