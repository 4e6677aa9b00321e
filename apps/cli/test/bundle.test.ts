// The packages' own tests run their source. These reach libraries that the bundled command loads on first use.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, it, onTestFinished } from 'vitest';
import { project } from './project.js';

const TOOLS = '[{ name: stop, parameters: { type: object } }]';

it("reads a Jarvis corpus by Jarvis's rules, from a glob", async () => {
  const { run } = project({
    'suites/corpus.yaml': '- { utterance: Stop, tool: stop }',
    'tools.yaml': TOOLS,
    'bot.mjs': "export default () => ({ tool_calls: [{ name: 'stop', arguments: {} }] });",
  });
  const finished = await run('run suites/*.yaml --tools tools.yaml --compat jarvis --target module:bot.mjs');
  expect(finished).toMatchObject({ code: 0, stdout: expect.stringContaining('1 of 1') });
});

it('reaches an app through a proxy', async () => {
  const asked = [];
  const proxy = createServer((request, response) => {
    asked.push(request.url);
    response.setHeader('content-type', 'application/json').setHeader('connection', 'close');
    response.end(JSON.stringify({ tool_calls: [{ name: 'stop', arguments: {} }] }));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => proxy.close());
  const { run } = project({
    'suite.yaml': `domain: voice-commands\ntools: ${TOOLS}\ncases: [{ utterance: Stop, tool: stop }]`,
  });

  const env = { HTTP_PROXY: `http://127.0.0.1:${proxy.address().port}` };
  expect(await run('run suite.yaml --target http://app.test/chat', env)).toMatchObject({ code: 0 });
  expect(asked).toEqual(['http://app.test/chat']);
});
