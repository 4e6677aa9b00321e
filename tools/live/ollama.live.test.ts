import type { Message, Request, Tool } from '@rehearse/core';
import { createMockModel, type MockServer, startMockServer } from '@rehearse/mock-inference';
import { createTarget, type TargetConfig } from '@rehearse/targets';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { rehearse, scratchFolder } from '../cli.js';
import { canRun, type Service, startService } from './service.js';

const MODEL = 'smollm2-1.7b';
const parameters = { type: 'object', properties: { minutes: { type: 'integer' } }, required: ['minutes'] };
const tools: Tool[] = [{ type: 'function', function: { name: 'set_timer', description: 'Set a timer', parameters } }];
const CALL: Request = { messages: [{ role: 'user', content: 'Set a timer for 5 minutes' }], tools };
const TEXT: Request = { messages: [{ role: 'user', content: 'What is the capital of France?' }] };

/** Every path in a body or a stream, with the type of what it holds. */
function shapeOf(body: string): string[] {
  const paths = (value: unknown, path: string): string[] => {
    if (typeof value !== 'object' || value === null) return [`${path}: ${value === null ? 'null' : typeof value}`];
    return Object.entries(value).flatMap(([key, item]) =>
      paths(item, Array.isArray(value) ? `${path}[]` : `${path}.${key}`),
    );
  };
  const events = body
    .split('\n')
    .map((line) => line.replace(/^data: /, ''))
    .filter(Boolean);
  return [...new Set(events.flatMap((event) => (event === '[DONE]' ? event : paths(JSON.parse(event), ''))))].sort();
}

describe.runIf(canRun('the real Ollama', 'micromamba', 'curl'))('a real Ollama', () => {
  let ollama: Service;
  let mock: MockServer;
  let url: string;
  beforeAll(async () => {
    ollama = await startService('ollama');
    url = `http://127.0.0.1:${ollama.port}`;
    const timer = { tool_calls: [{ name: 'set_timer', arguments: { minutes: 5 } }] };
    mock = await startMockServer(
      createMockModel({ models: [MODEL] })
        .when('timer', timer)
        .when('France', 'It is Paris.'),
    );
  });
  afterAll(() => Promise.all([ollama?.stop(), mock?.close()]));

  async function ask(config: TargetConfig, request: Request) {
    const target = await createTarget({ temperature: 0, max_tokens: 64, ...config }, { baseUrl: `${url}/v1`, env: {} });
    return (await target.open({ conversationId: 'live' })).send(request);
  }

  // Ollama also speaks Anthropic's format, and both of OpenAI's.
  describe.each(['ollama', 'openai', 'openai responses', 'anthropic'])('through %s', (way) => {
    const [provider, api] = way.split(' ');
    const target = `${provider}:${MODEL}`;

    test.each([false, true])('gives text and a call, and takes its result (stream: %s)', async (stream) => {
      const reply = await ask({ target, api, stream }, TEXT);
      expect(reply.text).toContain('Paris');
      expect(reply.usage?.output_tokens).toBeGreaterThan(0);
      expect(reply.first_token_ms !== undefined).toBe(stream);

      const { tool_calls, repairs, usage } = await ask({ target, api, stream }, CALL);
      expect([tool_calls, repairs]).toMatchObject([[{ name: 'set_timer', arguments: { minutes: 5 } }], undefined]);
      const history: Message[] = [
        { role: 'assistant', content: '', tool_calls },
        { role: 'tool', content: 'started', tool_call_id: tool_calls[0]?.id, name: 'set_timer' },
      ];
      const next = await ask({ target, api, stream }, { tools, messages: [...CALL.messages, ...history] });
      expect(next.usage?.input_tokens).toBeGreaterThan((usage?.input_tokens ?? 0) + 20);
    });

    test('a missing model stops the run with one message', async () => {
      const flags = ['--target', `${provider}:nope`, '--base-url', `${url}/v1`, '--out-dir', scratchFolder()];
      const { code, stdout, stderr } = await rehearse(['run', 'corpora/voice-commands', ...flags]);
      expect([code, (stdout + stderr).split("model 'nope' not found").length - 1]).toEqual([2, 1]);
    });

    test("a request that it refuses is an error in the server's words", async () => {
      const refusal = { kind: 'bad_request', message: expect.stringContaining('cannot unmarshal') };
      await expect(ask({ target, api, extra_body: { stream: 'yes' } }, TEXT)).rejects.toMatchObject(refusal);
    });
  });

  describe('with a conversation longer than its window', () => {
    const opening: Message[] = [
      { role: 'user', content: 'Remember this: 7 1 9 3. '.repeat(1000) },
      { role: 'assistant', content: 'I will.' },
    ];
    const long = { messages: [...opening, ...TEXT.messages] };

    test('left to itself, it drops messages and answers', async () => {
      const reply = await ask({ target: `ollama:${MODEL}`, extra_body: { truncate: true } }, long);
      expect(reply.usage?.input_tokens).toBeLessThan(100);
    });

    test.each([
      ['ollama', false, 'raise num_ctx'],
      ['ollama', true, 'raise num_ctx'],
      ['openai', false, 'Ollama cut the conversation'],
      ['openai', true, 'Ollama cut the conversation'],
    ])('%s: (stream: %s) gives an error instead', async (provider, stream, message) => {
      await expect(ask({ target: `${provider}:${MODEL}`, stream }, long)).rejects.toThrow(message);
    });
  });

  test("gives the model's digest", async () => {
    expect((await ask({ target: `ollama:${MODEL}`, digest: true }, TEXT)).model).toMatch(/^smollm2-1\.7b [\da-f]{12}$/);
  });

  describe.each([false, true])("the mock's /api/chat (stream: %s)", (stream) => {
    test.each([
      ['text', { ...TEXT, model: MODEL }],
      ['a call', { ...CALL, model: MODEL }],
      ['a missing model', { ...TEXT, model: 'nope' }],
    ])('has the status, content type and fields of the real one for %s', async (_, request) => {
      const body = JSON.stringify({ ...request, stream, options: { temperature: 0 } });
      const answerOf = async (root: string) => {
        const response = await fetch(`${root}/api/chat`, { method: 'POST', body });
        const type = response.headers.get('content-type')?.split(';')[0];
        // Which arguments a call has is the model's choice.
        const shape = shapeOf(await response.text()).filter((path) => !/\.arguments\.(?!minutes)/.test(path));
        return { status: response.status, type, shape };
      };
      expect(await answerOf(mock.url)).toEqual(await answerOf(url));
    });
  });
});
