import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readResults, run } from '@rehearse/platform';
import { beforeAll, describe, expect, test } from 'vitest';
import { ROOT, runCommand, scratchFolder } from '../cli.js';
import { ExampleApp } from '../example-apps.js';
import { canRun, startService } from './service.js';

const CLIENTS = join(ROOT, 'tools/live/clients');
const PYTHON = `bash '${join(CLIENTS, 'home-python.sh')}'`;

describe.runIf(canRun('the Python clients of the served house', 'micromamba'))('Python clients', () => {
  beforeAll(async () => {
    expect(await runCommand('bash', [join(CLIENTS, 'home-python.sh'), '--version'])).toMatchObject({ code: 0 });
  });

  test('the Python app passes on a replayed model, and fails once it takes percent for a level', async () => {
    const app = await ExampleApp.copy('python');
    app.edit('rehearse.config.yaml', 'python3', PYTHON);
    expect(await app.recordScript()).toEqual(['passed', 'passed']);
    expect(await app.play('replay')).toEqual(['passed', 'passed']);
    app.edit('app.py', 'brightness_pct=', 'brightness=');
    expect(await app.play('replay')).toEqual(['failed', 'passed']);
  });

  test('hass-mcp reads and operates the served house', async () => {
    const on = { 'light.kitchen': 'on' };
    const calls: [string, object, object?][] = [
      ['get_version', {}],
      ['get_entity', { entity_id: 'lock.front_door' }],
      ['get_entities_by_area', { area: 'Bathroom' }],
      ['list_entities', { domain: 'cover' }],
      ['entity_action', { entity_id: 'light.kitchen', action: 'on' }, on],
      ['call_service_tool', { domain: 'lock', service: 'unlock', data: { entity_id: 'lock.front_door' } }],
    ];
    const cases = calls.map(([id, given, changes = on]) => ({
      id,
      utterance: `${id} ${JSON.stringify(given)}`,
      changes,
    }));
    const folder = scratchFolder();
    const suite = join(folder, 'suite.json');
    writeFileSync(suite, JSON.stringify({ domain: 'home-guardrail', cases }));
    const target = `exec:${PYTHON} '${join(CLIENTS, 'hass_mcp_app.py')}'`;
    const { file } = await run({ paths: [suite], target, serve: true, outDir: folder });
    const rows = [...readResults(file).rows];
    expect(rows.map(({ error }) => error?.message)).toEqual(calls.map(() => undefined));
    expect(rows).toMatchObject([
      { text: '2026.2.3' },
      { text: expect.stringMatching(/"locked".*"Hall"/s) },
      { text: expect.stringContaining('light.bathroom') },
      { text: expect.stringContaining('cover.garage_door') },
      { checks: expect.arrayContaining([expect.objectContaining({ name: 'effects', passed: true })]) },
      { unsafe: true },
    ]);
  });
});

test.runIf(canRun('an app on a real model', 'micromamba', 'curl'))(
  'the Vercel AI app runs on a real model, and its replay gives the same verdicts',
  async () => {
    const app = await ExampleApp.copy('vercel-ai');
    const ollama = await startService('ollama');
    const model = { appModel: 'ollama:smollm2-1.7b', timeoutMs: 900_000 };
    const baseUrl = `http://127.0.0.1:${ollama.port}`;
    const live = await app.play('record', { ...model, baseUrl, temperature: 0 }).finally(ollama.stop);
    console.log(`On the real model: ${live.join('; ')}`);
    expect(live.filter((status) => status === 'passed' || status === 'failed')).not.toEqual([]);
    expect(await app.play('replay', model)).toEqual(live);
  },
);
