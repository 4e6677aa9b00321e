import { createSecrets } from '@rehearse/core';
import { expect, it, onTestFinished } from 'vitest';
import { toolsOfServer } from '../src/client.js';
import { startAppServer } from '../src/index.js';

it('takes the tools of a running server, and keeps its key out of an error', async () => {
  const parameters = { type: 'object', properties: { n: { type: 'integer' } } };
  const tools = [{ type: 'function' as const, function: { name: 'timer', description: 'Starts one.', parameters } }];
  const server = await startAppServer({ tools: true });
  onTestFinished(() => server.close());
  await server.preview(tools, undefined);
  const url = server.env.REHEARSE_MCP_URL!;
  expect(await toolsOfServer(url, {}, createSecrets({}))).toEqual(tools);
  const refused = toolsOfServer(`${new URL(url).origin}/none?api_key=abcdefgh1234`, {}, createSecrets({}));
  await expect(refused).rejects.toThrow(/api_key=\[redacted\] gave no tools/);
});
