import '@rehearse/matchers/vitest';
import { createMockModel, startMockServer } from '@rehearse/mock-inference';
import { afterAll, afterEach, describe, expect, test, vi } from 'vitest';
import { z } from 'zod';

const model = createMockModel({
  rules: [
    { when: 'shed', reply: { text: 'One moment.', tool_calls: [{ name: 'find_lock', arguments: { place: 'shed' } }] } },
    { when: { after_tool: 'find_lock' }, reply: { tool_calls: [{ name: 'unlock', arguments: { place: 'lock 7' } }] } },
    { when: { after_tool: 'unlock' }, reply: 'The shed is open.' },
    { when: 'thanks', reply: 'Any time.' },
  ],
});
const server = await startMockServer(model);
// The frameworks read these as they load, and are given nothing else.
for (const [name, value] of Object.entries(server.env)) vi.stubEnv(name, value);
vi.stubGlobal('AI_SDK_LOG_WARNINGS', false);
afterEach(() => model.verify());
afterAll(() => {
  vi.unstubAllEnvs().unstubAllGlobals();
  return server.close();
});

const place = z.object({ place: z.string() });
const NAMES = ['find_lock', 'unlock'];
const PROMPT = 'Open the shed';

function expectEveryStep(result: unknown) {
  const calls = [
    { tool: 'find_lock', args: { place: 'shed' } },
    { tool: 'unlock', args: { place: 'lock 7' } },
  ];
  expect(result).toCallTools(calls, { ordered: true });
  expect(result).toSay('shed is open');
  expect(() => expect(result).toCallNoTool()).toThrow('be without tool calls');
  expect(() => expect(result).not.toCallTool('find_lock')).toThrow('not to call');
}

describe('the Vercel AI SDK', async () => {
  const { embed, generateText, readUIMessageStream, stepCountIs, streamText } = await import('ai');
  const { openai } = await import('@ai-sdk/openai');
  const { anthropic } = await import('@ai-sdk/anthropic');
  const { createGoogleGenerativeAI } = await import('@ai-sdk/google');
  const google = createGoogleGenerativeAI({ baseURL: `${server.url}/v1beta` });
  const tools = Object.fromEntries(NAMES.map((name) => [name, { inputSchema: place, execute: async () => 'ok' }]));
  const settings = { tools, prompt: PROMPT, stopWhen: stepCountIs(5) };

  test.each([openai, anthropic, google].map((provider) => provider('small')))(
    'runs its loop on $provider',
    async (model) => {
      const result = await generateText({ model, ...settings });
      expectEveryStep(result);
      expectEveryStep(result.response.messages);
      const stream = streamText({ model, ...settings });
      expect(() => expect(stream).toCallNoTool()).toThrow('await result.steps');
      expectEveryStep(await stream.steps);
    },
  );

  test('gives UI messages and embeddings', async () => {
    const stream = streamText({ model: openai('small'), ...settings }).toUIMessageStream();
    let last: unknown;
    for await (const message of readUIMessageStream({ stream })) last = message;
    expectEveryStep(last);
    expect((await embed({ model: openai.embedding('small'), value: PROMPT })).embedding).toHaveLength(256);
  });

  test('has a chat route that a target reads as it is', async () => {
    const { createServer } = await import('node:http');
    const { createTarget } = await import('@rehearse/targets');
    const app = createServer((_, response) =>
      streamText({ model: openai('small'), ...settings }).pipeUIMessageStreamToResponse(response),
    );
    await new Promise((resolve) => app.listen(0, '127.0.0.1', resolve));
    const address = `http://127.0.0.1:${app.address().port}/chat`;
    const target = await createTarget({ target: address, body: { message: '{{text}}' }, text_path: 'delta' });
    const session = await target.open({ conversationId: 'c' });
    const reply = await session.send({ messages: [{ role: 'user', content: PROMPT }] }).finally(() => app.close());
    expectEveryStep(reply);
    expect(reply).toMatchObject({
      text: 'One moment.\nThe shed is open.',
      executed: [{ result: 'ok' }, { result: 'ok' }],
    });
  });
});

describe('OpenAI Agents', async () => {
  const { Agent, run, tool } = await import('@openai/agents');
  const tools = NAMES.map((name) => tool({ name, description: name, parameters: place, execute: async () => 'ok' }));
  const agent = new Agent({ name: 'Keys', instructions: 'Be brief.', tools });

  test('runs its loop, and goes on from a response', async () => {
    const result = await run(agent, PROMPT);
    expectEveryStep(result);
    expect(await run(agent, 'thanks', { previousResponseId: result.lastResponseId })).toCallNoTool();
    expect(
      model.requests
        .at(-1)
        .messages.map(({ role }) => role[0])
        .join(''),
    ).toBe('suatatau');
  });

  test('streams', async () => {
    const result = await run(agent, PROMPT, { stream: true });
    expect(() => expect(result).toCallNoTool()).toThrow('still streaming');
    await result.completed;
    expectEveryStep(result);
  });
});

describe('LangChain', async () => {
  const { createAgent, tool } = await import('langchain');
  const { ChatOpenAI } = await import('@langchain/openai');
  const { ChatAnthropic } = await import('@langchain/anthropic');
  const { ChatOllama } = await import('@langchain/ollama');
  const tools = NAMES.map((name) => tool(async () => 'ok', { name, description: name, schema: place }));
  const small = { model: 'small' };

  test.each([
    ['OpenAI', new ChatOpenAI(small)],
    ['OpenAI Responses', new ChatOpenAI({ ...small, useResponsesApi: true, streaming: true })],
    ['Anthropic', new ChatAnthropic(small)],
    ['Ollama', new ChatOllama(small)],
  ])('runs its loop on %s', async (_, chat) => {
    const agent = createAgent({ model: chat, tools });
    const state = await agent.invoke({ messages: PROMPT });
    expectEveryStep(state);
    expect(state.messages[1]).toCallTool('find_lock');
    expect(() => expect(state.messages[0]).toCallNoTool()).toThrow('expected a reply');
    expect(await agent.invoke({ messages: [...state.messages, { role: 'user', content: 'thanks' }] })).toCallNoTool();
  });

  test('shows a call that it could not parse', async () => {
    model.inject({ kind: 'broken_arguments', times: 1 });
    const message = await new ChatOpenAI(small).bindTools(tools).invoke(PROMPT);
    expect(message.tool_calls).toEqual([]);
    expect(() => expect(message).not.toCallTool('find_lock', { place: 'shed' })).toThrow('not to call');
  });
});

test.each([{ text: 'Done', toolEvents: [{ name: 'unlock' }] }, { finalOutput: 'Done' }, [{ type: 'computer_call' }]])(
  'the matchers throw on %j',
  (unknown) => expect(() => expect(unknown).toCallNoTool()).toThrow(TypeError),
);
