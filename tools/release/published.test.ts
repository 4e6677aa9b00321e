import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { workspacePackages } from '../checks/workspace.js';
import { ROOT } from '../cli.js';
import { publishTo, startRegistry } from './registry.js';
import { mebibytesIn, removeSandboxes, sandbox, sh } from './sandbox.js';

const DOMAINS = readdirSync(join(ROOT, 'packages/domains'));
const fixture = (name) => readFileSync(join(import.meta.dirname, 'fixtures', name), 'utf8');
const installed = (folder) => readdirSync(join(folder, 'node_modules'), { recursive: true });
const tsconfig = (types) =>
  JSON.stringify({
    compilerOptions: { strict: true, module: 'nodenext', target: 'es2022', skipLibCheck: true, types },
  });

let registry;
beforeAll(async () => {
  registry = await startRegistry();
  await publishTo(registry);
});
afterAll(() => {
  registry?.stop();
  removeSandboxes();
});

async function userProject(packages, files = {}) {
  const folder = sandbox({ '.npmrc': registry.npmrc, 'package.json': '{ "type": "module" }', ...files });
  await sh(`npm install --no-audit --no-fund ${packages}`, folder);
  return folder;
}

describe('each package', () => {
  let folder;
  beforeAll(async () => {
    folder = await userProject('publint@0.3.25 @arethetypeswrong/cli@0.18.5');
  });

  it.each(workspacePackages().map(({ json }) => json.name))(
    '%s has a README and a licence, and passes publint and attw',
    async (name) => {
      const tarball = (await sh(`npm pack --silent ${name}`, folder)).trim();
      expect((await sh(`tar -tzf ${tarball}`, folder)).split('\n')).toEqual(
        expect.arrayContaining(['package/README.md', 'package/LICENSE']),
      );
      await sh(`npx publint run --strict ${tarball}`, folder);
      await sh(`npx attw --profile esm-only --no-definitely-typed ${tarball}`, folder);
    },
  );
});

describe('@rehearse/matchers alone', () => {
  it('pulls in no provider SDK and no native code', async () => {
    const files = installed(await userProject('@rehearse/matchers'));
    expect(files).toContain('@rehearse/matchers');
    expect(files.filter((name) => /^(openai|ollama|@anthropic-ai|@google)$|\.node$|binding\.gyp$/.test(name))).toEqual(
      [],
    );
  });

  it.each(['vitest@3 vite@7', 'vitest@4'])('works with types under %s', async (vitest) => {
    const test =
      "import '@rehearse/matchers/vitest';\nimport { expect, " +
      `test } from 'vitest';\n${fixture('matchers-body.ts')}`;
    const folder = await userProject(`@rehearse/matchers ${vitest} typescript@6`, {
      'a.test.ts': test,
      'tsconfig.json': tsconfig([]),
    });
    expect(await sh('npx tsc --noEmit && npx vitest run', folder)).toContain('1 passed');
  });

  it.each([
    ['its globals', '', ['jest']],
    ['@jest/globals', "import { expect, test } from '@jest/globals';", []],
  ])('works with types under jest, in CommonJS, with %s', async (_, imports, types) => {
    const files = {
      'package.json': '{}',
      'a.test.ts': `import '@rehearse/matchers/jest';\n${imports}\n${fixture('matchers-body.ts')}`,
      'tsconfig.json': tsconfig(types),
    };
    const folder = await userProject('@rehearse/matchers jest@30 @types/jest@30 typescript@6', files);
    expect(await sh('npx tsc && npx jest a.test.js 2>&1', folder)).toContain('1 passed');
  });
});

it('runs a corpus as vitest tests, one for each case', async () => {
  const folder = await userProject('@rehearse/platform vitest@4', {
    'corpus.test.ts':
      "import { describeCorpus } from '@rehearse/platform/vitest';\nawait describeCorpus('suite.yaml', { target: " +
      "'module:bot.mjs' });",
    'suite.yaml':
      'domain: voice-commands\ntools: [{ name: stop }]\ncases: ' +
      '[{ utterance: Hello, tool: null }, { utterance: Stop, tool: stop }]',
    'bot.mjs': "export default async () => 'Hello there.';",
  });
  await sh('! npx vitest run --reporter json --outputFile out.json', folder);
  const [{ assertionResults }] = JSON.parse(readFileSync(join(folder, 'out.json'), 'utf8')).testResults;
  expect(assertionResults).toMatchObject([
    { title: 'Hello', status: 'passed' },
    { title: 'Stop', status: 'failed' },
  ]);
});

it.each(DOMAINS)('%s works without the other domains', async (name) => {
  const folder = await userProject(`@rehearse/${name} @rehearse/corpus @rehearse/runner`, {
    'check.mjs': fixture('one-domain.mjs'),
  });
  expect(readdirSync(join(folder, 'node_modules/@rehearse')).filter((other) => DOMAINS.includes(other))).toEqual([
    name,
  ]);
  expect(await sh(`node check.mjs ${name}`, folder)).toMatch(/^[1-9]\d* passed/);
});

describe('the installed CLI', () => {
  let cli;
  beforeAll(async () => {
    cli = await userProject('@rehearse/cli');
  });

  it('takes under 80 MiB', () => {
    const size = mebibytesIn(join(cli, 'node_modules'));
    console.log(`The installed CLI takes ${size.toFixed(1)} MiB on disk.`);
    expect(size).toBeLessThan(80);
  });

  it.each(DOMAINS)('does init and run for %s', async (name) => {
    const rehearse = join(cli, 'node_modules/.bin/rehearse');
    expect(await sh(`${rehearse} init ${name} && ${rehearse} run --reporter html`, sandbox())).toMatch(
      /(\d+) of \1 cases? passed/,
    );
  });

  it('runs a domain that was written outside', async () => {
    cpSync(join(ROOT, 'examples/custom-domain'), cli, { recursive: true });
    expect(await sh('npx rehearse run && npx rehearse audit', cli)).toMatch(/cases passed.*none survived/s);
  });
});
