import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { project } from './project.js';

const DOMAIN = `
import { TargetError } from '@rehearse/core';
import { aliased, readCases, text } from '@rehearse/corpus';
import { z } from 'zod';

const schema = aliased(z.strictObject({ question: text, limits: z.strictObject({ words: z.int() }).optional() }), { q: 'question', max: 'limits' });
export const domain = {
  name: 'mine',
  load: (suite, context) => readCases(schema, suite, context, (spec) => ({ inputs: spec.question, title: spec.question, spec })),
  perform({ spec }) {
    if (spec.question === 'down') throw new TargetError('outage', 'nobody home');
    return spec.question;
  },
  judge: (_case, said) => ({ checks: [{ name: 'echo', passed: true, message: said }] }),
};`;

/** Its domain imports the installed packages, which are a second copy beside the command's own. */
function projectWithDomain(cases) {
  const user = project({
    'mine.mjs': DOMAIN,
    'bot.mjs': 'export default () => "Hello."',
    'rehearse.config.yaml': 'domains: [./mine.mjs]\ntarget: module:bot.mjs\n',
    'cases.yaml': `domain: mine\ncases:\n${cases}`,
  });
  const installed = fileURLToPath(new URL('../../../examples/node_modules', import.meta.url));
  symlinkSync(installed, join(user.folder, 'node_modules'), 'junction');
  return user;
}

it("gives a user's domain the lines that the command read", async () => {
  const user = projectWithDomain('  - q: first\n  - q: second\n    max:\n      words: many\n');
  const { code, stderr } = await user.run('validate cases.yaml');
  expect([code, stderr]).toEqual([2, expect.stringContaining('cases.yaml:6')]);
});

it("gives a user's domain numbers as they were written, and knows its errors", async () => {
  const user = projectWithDomain('  - q: 007\n  - q: down\n');
  expect((await user.run('run cases.yaml')).code).toBe(3);
  const [first, second] = user.results().results;
  expect(first).toMatchObject({ title: '007', status: 'passed' });
  expect(JSON.stringify(second)).toContain('"kind":"outage"');
});
