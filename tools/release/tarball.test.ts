import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { ROOT } from '../cli.js';
import { mebibytesIn, removeSandboxes, sandbox, sh } from './sandbox.js';

const PNPM = `npx -y ${JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).packageManager}`;
const fixture = (name) => readFileSync(join(import.meta.dirname, 'fixtures', name), 'utf8');

afterAll(removeSandboxes);

async function projectWith(name, install, files = {}) {
  const folder = sandbox({ 'package.json': '{}', ...files });
  const tarballs = (await sh(`${PNPM} -s tarball ${name} "${folder}"`, ROOT)).trim().split('\n');
  await sh(`${install} "${tarballs.join('" "')}"`, folder);
  return folder;
}

it.each(['npm install --no-audit --no-fund', `${PNPM} add`])(
  'gives the matchers to jest after "%s"',
  async (install) => {
    const claim =
      "test('reads replies', () => expect('Kitchen is nice and bright now, I turned it on.').toClaimAction());";
    const test = `require('@rehearse/matchers/jest');\n${fixture('matchers-body.ts')}\n${claim}`;
    const folder = await projectWith('matchers', `${install} jest@30`, { 'a.test.js': test });
    expect(await sh('npx jest 2>&1', folder)).toContain('2 passed');
  },
);

// pnpm is the stricter installer: a package sees only what it depends on.
it.each(readdirSync(join(ROOT, 'packages/domains')))(
  'gives the matchers of %s to jest, with types, in CommonJS and in ES modules',
  async (name) => {
    const test = fixture(`jest/${name}.ts`);
    const compilerOptions = { strict: true, module: 'nodenext', target: 'es2022', skipLibCheck: true, types: ['jest'] };
    const folder = await projectWith(name, `${PNPM} add jest@30 @jest/globals@30 @types/jest@30 typescript@6`, {
      'a.test.ts': test,
      'b.test.mts': `import { expect, test } from '@jest/globals';\n${test}`,
      'tsconfig.json': JSON.stringify({ compilerOptions }),
    });
    expect(await sh('npx tsc && npx jest a.test.js 2>&1', folder)).toContain('1 passed');
    const asModules = { NODE_OPTIONS: '--experimental-vm-modules' };
    expect(await sh('npx jest b.test.mjs 2>&1', folder, asModules)).toContain('1 passed');
  },
);

it('packs several packages at once, with which a domain written outside runs', async () => {
  const folder = await projectWith('cli core corpus matchers', 'npm install --no-audit --no-fund zod');
  cpSync(join(ROOT, 'examples/custom-domain'), folder, { recursive: true });
  expect(await sh('npx rehearse run', folder)).toMatch(/(\d+) of \1 cases passed/);
});

it('gives a command under 80 MiB that runs, reports and calibrates', async () => {
  const folder = await projectWith('cli', 'npm install --no-audit --no-fund');
  const size = mebibytesIn(join(folder, 'node_modules'));
  console.log(`The command from its tarball takes ${size.toFixed(1)} MiB on disk.`);
  expect(size).toBeLessThan(80);
  const line = 'npx rehearse init conversation-quality && npx rehearse run --reporter html && npx rehearse calibrate';
  expect(await sh(line, folder)).toMatch(/(\d+) of \1 cases? passed.*Measured on/s);
});
