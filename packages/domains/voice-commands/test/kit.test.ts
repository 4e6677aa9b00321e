import { readToolCall } from '@rehearse/core';
import { http } from 'msw';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { z } from 'zod';
import * as kit from '../src/kit/index.js';

const { commandSet, defineCommand, MissingSecretsError, withHttp, wrapCommand } = kit;
const PRICES = 'https://quotes.invalid/price';
const KEY = { secrets: { QUOTE_KEY: 'k-1' } };

const quote = defineCommand({
  name: 'quote',
  description: 'The price of a share.',
  parameters: z.object({ ticker: z.string(), currency: z.enum(['USD', 'EUR']).default('USD') }),
  secrets: ['QUOTE_KEY', { key: 'QUOTE_REGION', required: false }],
  examples: [{ utterance: 'How is Apple doing?', args: { ticker: 'AAPL' } }],
  validate: ({ ticker }) => {
    if (ticker === 'apple') return [{ param: 'ticker', message: 'a name', suggested: 'AAPL' }];
    return ticker.length > 5 ? [{ param: 'ticker', message: 'too long' }] : [];
  },
  preRoute: (utterance) => (utterance === 'market' ? { args: { ticker: 'SPY' }, reply: 'Checking.' } : null),
  postProcess: (args) => Object.assign(args, { ticker: String(args.ticker).toUpperCase() }),
  async run({ ticker, currency }, { secret, signal }) {
    try {
      const response = await fetch(`${PRICES}/${ticker}`, { signal, headers: { key: secret('QUOTE_KEY') ?? '' } });
      return response.ok
        ? { data: { ...((await response.json()) as object), currency } }
        : { error: `status ${response.status}` };
    } catch (error) {
      return { error: (error as Error).name };
    }
  },
  actions: { buy_click: ({ ticker }) => `Bought ${ticker}.` },
});

const ROUTES = { [`GET ${PRICES}/:ticker`]: { json: { price: 5 } } };
const returning = (result: any) => defineCommand({ name: 'odd', description: '', run: () => result });

describe('a command', () => {
  it('gives its tool schema, and its examples as cases that pin the defaults', () => {
    expect(quote.tool.function.parameters).toEqual({
      type: 'object',
      properties: { ticker: { type: 'string' }, currency: { type: 'string', enum: ['USD', 'EUR'], default: 'USD' } },
      required: ['ticker'],
    });
    expect(quote.cases).toMatchObject([
      { tool: 'quote', args: { ticker: 'AAPL', currency: { equals: 'USD', optional: true } } },
    ]);
  });

  it('checks secrets, then required arguments, then types and enums, then its own rules', async () => {
    vi.stubEnv('QUOTE_KEY', 'real');
    onTestFinished(() => void vi.unstubAllEnvs());
    await expect(quote.execute({})).rejects.toThrow(new MissingSecretsError(['QUOTE_KEY']));
    await expect(quote.execute({ ticker: null }, KEY)).rejects.toThrow('Missing required params: ticker');
    expect(await quote.execute({ ticker: 5, currency: 'usd' }, KEY)).toMatchObject({
      success: false,
      invalid: [{ param: 'ticker' }, { param: 'currency', validValues: ['USD', 'EUR'] }],
    });
    expect(await quote.execute({ ticker: 'TOOLONG' }, KEY)).toMatchObject({
      success: false,
      error: 'ticker: too long',
    });
  });

  it('runs with a suggested argument, the defaults and the given secret', async () => {
    await withHttp(ROUTES, async (requests) => {
      expect(await quote.execute({ ticker: 'apple', currency: null }, KEY)).toEqual({
        success: true,
        data: { price: 5, currency: 'USD' },
      });
      expect(requests.map(({ url, headers }) => [url, headers.get('key')])).toEqual([[`${PRICES}/AAPL`, 'k-1']]);
    });
  });

  it('post-processes a copy, and handles its own, cancel and unknown buttons', async () => {
    const args = { ticker: 'aapl' };
    expect([quote.postProcess(args, ''), args]).toEqual([{ ticker: 'AAPL' }, { ticker: 'aapl' }]);
    expect(await quote.handleAction('buy_click', { ticker: 'X' })).toMatchObject({
      success: true,
      message: 'Bought X.',
    });
    expect(await quote.handleAction('cancel_click')).toEqual({ success: true, data: { cancelled: true } });
    expect((await quote.handleAction('toString')).success).toBe(false);
  });

  it('never reads a slip as a success', async () => {
    await expect(returning({ success: false }).run()).rejects.toThrow('returned the key "success"');
    await expect(returning({ eror: 'no' }).run()).rejects.toThrow('did you mean "error"');
    await expect(returning(undefined).run()).rejects.toThrow('returned undefined');
    const sly = defineCommand({ name: 'sly', description: '', run: (_, { secret }) => String(secret('KEY')) });
    await expect(sly.run()).rejects.toThrow('without declaring it');
  });

  it.each([
    [{ n: 'two' }, 'expected number'],
    [{}, 'Missing required'],
    [{ n: 1, m: 2 }, 'no parameter "m"'],
  ])('refuses the example %j', (args, words) => {
    const parameters = z.object({ n: z.number() });
    expect(() =>
      defineCommand({
        name: 'a',
        description: '',
        parameters,
        examples: [{ utterance: 'x', args } as never],
        run: () => '',
      }),
    ).toThrow(words);
  });
});

describe('withHttp', () => {
  it.each([
    ['timeout', 'TimeoutError', 20],
    ['network_error', 'TypeError', undefined],
    [{ status: 503, text: 'later' }, 'status 503', undefined],
  ] as const)('plays %j', async (answer, error, timeoutMs) => {
    const response = await withHttp({ [`GET ${PRICES}/*`]: () => answer }, () =>
      quote.run({ ticker: 'X' }, { timeoutMs }),
    );
    expect(response).toMatchObject({ success: false, error });
  });

  it('takes msw handlers', async () => {
    const handlers = [http.get(`${PRICES}/X`, () => Response.json({ price: 9 }))];
    expect((await withHttp(handlers, () => quote.run({ ticker: 'X' }))).data.price).toBe(9);
  });

  it('fails on a request with no route, which the command swallowed, and on a failed test', async () => {
    await expect(withHttp({}, () => quote.run({ ticker: 'X?key=1' }))).rejects.toThrow(/no route for GET \S+\/X$/);
    await expect(withHttp({}, () => expect(1).toBe(2))).rejects.toThrow('expected 1 to be 2');
    await expect(withHttp({ [PRICES]: 'timeout' }, () => {})).rejects.toThrow('must read like');
  });
});

describe('wrapCommand', () => {
  it('takes a function with a JSON Schema', async () => {
    const parameters = {
      type: 'object',
      properties: { room: { type: 'string', enum: ['hall', 'attic'] } },
      required: ['room'],
    };
    const tool = { type: 'function' as const, function: { name: 'light', parameters } };
    const light = wrapCommand({ tool, run: ({ room }) => ({ success: room === 'hall' }) });
    expect(light.tool).toBe(tool);
    expect((await light.execute({ room: 'hall' })).success).toBe(true);
    expect(await light.execute({ room: 'attic' })).toMatchObject({ success: false, error: 'light failed' });
    expect((await light.execute({ room: 'moon' })).invalid).toMatchObject([{ param: 'room' }]);
    await expect(light.execute()).rejects.toThrow('Missing required params: room');
  });

  it('takes a class in the shape of the Jarvis SDK', async () => {
    class Music {
      command_name = 'music';
      description = 'Plays music.';
      required_secrets = [{ key: 'TOKEN' }];
      parameters = [
        { name: 'action', param_type: 'str', required: true, enum_values: ['play', 'pause'] },
        { name: 'rooms', param_type: 'array<string>', description: 'Where' },
        { name: 'level', param_type: 'int', enum_values: ['1', '2'] },
      ];
      generate_prompt_examples = () => [{ voice_command: 'Pause it', expected_parameters: { action: 'pause' } }];
      run(request: any, args: any, secrets: any) {
        const context_data = {
          message: `${this.command_name} ${args.action}`,
          heard: request.voice_command,
          ...secrets,
        };
        return { context_data, actions: [{ button_text: 'Skip', button_action: 'skip_click' }] };
      }
      pre_route = (utterance: string) => (utterance === 'pause' ? { arguments: { action: 'pause' } } : null);
      post_process_tool_call = (args: any) => ({ action: 'play', ...args });
      handle_action = (action: string) => ({ error_details: action === 'skip_click' ? null : 'no' });
    }
    const music = wrapCommand(new Music());
    const options = { secrets: { TOKEN: 't' }, utterance: 'go' };
    expect(music.tool.function.parameters).toMatchObject({
      properties: {
        action: { enum: ['play', 'pause'] },
        rooms: { type: 'array', items: { type: 'string' }, description: 'Where' },
      },
      required: ['action'],
    });
    expect(await music.execute({ action: 'play', level: 2 }, options)).toMatchObject({
      message: 'music play',
      data: { heard: 'go', TOKEN: 't' },
      buttons: [{ text: 'Skip', action: 'skip_click' }],
    });
    expect((await music.execute({ action: 'play', level: '2' }, options)).success).toBe(false);
    expect([music.preRoute('pause')?.args, music.preRoute('play'), music.postProcess({}, '')]).toEqual([
      { action: 'pause' },
      undefined,
      { action: 'play' },
    ]);
    expect([(await music.handleAction('skip_click')).success, (await music.handleAction('x')).success]).toEqual([
      true,
      false,
    ]);
    expect(music.cases).toHaveLength(1);
  });
});

it('serves a set of commands as tools, with secrets from the environment', async () => {
  vi.stubEnv('QUOTE_KEY', 'from-env');
  onTestFinished(() => void vi.unstubAllEnvs());
  const set = commandSet([returning('hi'), quote]);
  const call = readToolCall('quote', { ticker: 'x' });
  expect(set.preRoute('market')).toEqual({ name: 'quote', arguments: { ticker: 'SPY' }, text: 'Checking.' });
  expect(set.postProcess(call, '')).toEqual({ ticker: 'X' });
  await withHttp(ROUTES, async (requests) => {
    expect(await set.execute(call, { utterance: '', state: {}, signal: AbortSignal.timeout(9000) })).toMatchObject({
      success: true,
    });
    expect(requests[0]?.headers.get('key')).toBe('from-env');
  });
  expect(() => commandSet([quote, quote])).toThrow('two commands named "quote"');
});
