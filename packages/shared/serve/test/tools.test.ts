import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { describe, expect, test } from 'vitest';
import { startAppServer } from '../src/index.js';
import { callTool, post, serving, TOOLS, world } from './support.js';

test.each(['legacy', 'auto'] as const)("the SDK's client lists and calls the tools (%s protocol)", async (mode) => {
  const { open } = await serving(async ({ mcp_url }) => {
    const client = new Client({ name: 'app', version: '1' }, { versionNegotiation: { mode } });
    await client.connect(new StreamableHTTPClientTransport(new URL(mcp_url)));
    const { tools } = await client.listTools();
    const results = [];
    for (const to of ['Oslo', 'nowhere']) results.push(await client.callTool({ name: 'go', arguments: { to } }));
    await client.close();
    return JSON.stringify({ tools, results });
  });
  const reply = await (await open()).say();
  expect(JSON.parse(reply.text)).toMatchObject({
    tools: [{ name: 'go', inputSchema: TOOLS[0]!.function.parameters }],
    results: [
      { content: [{ text: '{"at":"Oslo"}' }], isError: false },
      { content: [{ text: 'No such place' }], isError: true },
    ],
  });
  expect(reply.executed).toMatchObject([{ arguments: { to: 'Oslo' }, result: { at: 'Oslo' } }, { error: 'no' }]);
});

test('a call that MCP turns down, an unknown tool and a large integer all reach the case as they were sent', async () => {
  const { open } = await serving(async ({ mcp_url }) => {
    await callTool(mcp_url, ['Oslo']);
    await callTool(mcp_url, {}, 'fly');
    const params = '{"name":"go","arguments":{"to":9007199254740993}}';
    await post(mcp_url, `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":${params}}`);
    return 'Done';
  });
  expect((await (await open()).say()).executed).toMatchObject([
    { name: 'go', malformed: expect.any(String) },
    { name: 'fly' },
    { arguments: { to: '9007199254740993' } },
  ]);
});

test('a call that the app also lists counts once', async () => {
  const executed = ['Oslo', 'Oslo', 'Rome'].map((to) => ({ name: 'go', arguments: { to } }));
  const { open } = await serving(async ({ mcp_url }) => ({ text: await callTool(mcp_url, { to: 'Oslo' }), executed }));
  expect((await (await open()).say()).executed).toMatchObject(executed);
});

test("the calls that an app makes while it is told a case's history are not the case's", async () => {
  const server = await startAppServer({ tools: true, settleMs: 0 });
  const go = (to: string) => callTool(server.env.REHEARSE_MCP_URL!, { to });
  const send = async (_request, { unjudged }) => {
    await unjudged(() => go('Oslo'));
    return { text: await go('Rome'), tool_calls: [] };
  };
  const target = server.wrap({ name: 'app', capabilities: {}, open: async () => ({ send }) });
  const reply = await (await target.open({ conversationId: 'a' })).send({ messages: [] }, { world });
  await server.close();
  expect(reply.executed).toMatchObject([{ result: { at: 'Rome' } }]);
});

describe('a late call', () => {
  test('belongs to the turn that it follows, and not to the next', async () => {
    const { open, clock, server } = await serving((_endpoints, said) => {
      if (said === 'late') clock.pending = () => callTool(server.env.REHEARSE_MCP_URL!, { to: 'Oslo' });
      return 'Done';
    });
    expect((await (await open('a')).say('late')).executed).toMatchObject([{ arguments: { to: 'Oslo' } }]);
    expect((await (await open('b')).say()).executed).toBeUndefined();
  });

  test('after a crash is not charged to the next case', async () => {
    const { open, clock, server } = await serving((_endpoints, said) => {
      if (said !== 'crash') return 'Done';
      clock.pending = () => callTool(server.env.REHEARSE_MCP_URL!, { to: 'Oslo' });
      throw new Error('crashed');
    });
    await expect((await open('a')).say('crash')).rejects.toThrow('crashed');
    expect([clock.pending, (await (await open('b')).say()).executed]).toEqual([undefined, undefined]);
  });

  test('is given longer until the app has made its first call', async () => {
    const { open, clock } = await serving(({ mcp_url }, said) => (said === 'go' ? callTool(mcp_url, {}) : 'Hello'));
    const waits = [];
    for (const said of ['hi', 'go', 'hi']) {
      const before = clock.time;
      await (await open()).say(said);
      waits.push(clock.time - before);
    }
    expect(waits).toEqual([2000, 500, 500]);
  });

  test('after the last case is still heard', async () => {
    const { open, clock, server } = await serving(() => 'Done');
    const conversation = await open();
    await conversation.say();
    await conversation.close();
    clock.pending = () => callTool(server.env.REHEARSE_MCP_URL!, { to: 'Oslo' });
    await server.waitForLateCalls();
    expect(await server.close()).toHaveLength(1);
  });

  test('between two turns takes the verdict away', async () => {
    const { open, server } = await serving(() => 'Shall I?');
    const conversation = await open();
    await conversation.say();
    await callTool(server.env.REHEARSE_MCP_URL!, { to: 'Oslo' });
    await expect(conversation.say('yes')).rejects.toThrow('go {"to":"Oslo"} after its turn had ended');
  });

  test("to a finished conversation's own address is a doubt of the run", async () => {
    let first: string | undefined;
    const { open, server } = await serving(async ({ mcp_url }) => {
      if (first) await callTool(first, { to: 'Oslo' });
      first = mcp_url;
      return 'Done';
    });
    const conversation = await open('a');
    await conversation.say('the first');
    await conversation.close();
    expect((await (await open('b')).say()).executed).toBeUndefined();
    expect(await server.close()).toEqual([expect.stringContaining('go {"to":"Oslo"} after "the first" was over')]);
  });
});

describe('conversations in parallel', () => {
  async function both(address: (own: string, shared: string) => string) {
    let release = () => {};
    const arrived = new Promise<void>((resolve) => {
      release = resolve;
    });
    const calls: Promise<string>[] = [];
    const { open, server } = await serving(async ({ mcp_url }, said) => {
      calls.push(arrived.then(() => callTool(address(mcp_url, server.env.REHEARSE_MCP_URL!), { to: said })));
      if (calls.length === 2) release();
      await arrived;
      await Promise.all(calls);
      return 'Done';
    });
    return Promise.allSettled(['Oslo', 'Rome'].map(async (city) => (await open(city)).say(city)));
  }

  test('each get the calls to their own address', async () => {
    const expected = ['Oslo', 'Rome'].map((to) => ({ value: { executed: [{ arguments: { to } }] } }));
    expect(await both((own) => own)).toMatchObject(expected);
  });

  test('get no verdict on a call to the shared one', async () => {
    const refused = { reason: { message: expect.stringContaining('several cases were playing') } };
    expect(await both((_own, shared) => shared)).toMatchObject([refused, refused]);
  });
});

test('a call gives no verdict in a domain that has no world', async () => {
  const { open } = await serving(({ mcp_url }) => callTool(mcp_url, {}));
  await expect((await open()).say('hi', {})).rejects.toThrow('this case serves no tools');
});

test('an app with a wrong address gets nothing, and no verdict', async () => {
  const answers: string[] = [];
  const { open } = await serving(async ({ mcp_url }) => {
    for (const url of [mcp_url.replace(/mcp\/./, 'mcp/x'), `${mcp_url}x`]) answers.push(await callTool(url, {}));
    return 'I did nothing';
  });
  await expect((await open()).say()).rejects.toThrow('wrong token or address');
  expect(answers).toEqual(['404: Not Found', '404: Not Found']);
});

test('a call that is turned away takes the verdict of a turn with no other, whatever came before', async () => {
  const { open, server, warnings } = await serving(async ({ mcp_url }, said) => {
    if (said.includes('wrong')) await callTool(`${mcp_url}x`, {});
    if (said.includes('right')) await callTool(mcp_url, { to: 'Oslo' });
    return 'Done';
  });
  expect((await (await open('a')).say('wrong, then right')).executed).toHaveLength(1);
  await expect((await open('b')).say('wrong')).rejects.toThrow('no call but a request to MCP');
  expect((await (await open('c')).say('nothing')).text).toBe('Done');
  await server.close();
  expect(warnings).toEqual([expect.stringContaining('neither run nor judged')]);
});

test('an app that never calls draws a warning', async () => {
  const { open, server, warnings } = await serving(() => 'Hello');
  await (await open()).say();
  await server.close();
  expect(warnings).toEqual([expect.stringContaining('never reached')]);
});

test('a port and a token fix the address, which is on loopback and does not hold the token', async () => {
  const token = 'a-fixed-token';
  const first = await startAppServer({ tools: true, token });
  const url = new URL(first.env.REHEARSE_MCP_URL!);
  const again = () => startAppServer({ tools: true, token, port: Number(url.port) });
  await expect(again()).rejects.toThrow('the port is in use');
  await first.close();
  const second = await again();
  await second.preview(TOOLS, world);
  await callTool(url.href, { to: 'Oslo' });
  expect(await second.close()).toEqual([expect.stringContaining('before the first case')]);
  expect([url.hostname, url.href.includes(token)]).toEqual(['127.0.0.1', false]);
});
