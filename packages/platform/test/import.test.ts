import { writeFileSync } from 'node:fs';
import { localTarget } from '@rehearse/core';
import { readDocument } from '@rehearse/corpus';
import { describe, expect, it } from 'vitest';
import { audit, importSuite, readResults, run } from '../src/index.js';
import { calls, folderWith, logOf, says, timer, user } from './log-support.js';

function importing(files: Record<string, string>) {
  const folder = folderWith(files);
  const { at, options } = folder;
  const paths = [at('out.yaml')];
  return {
    ...folder,
    from: (name: string, more: object = {}) =>
      importSuite({ ...options, paths: [at(name)], output: at('out.yaml'), ...more }),
    suite: () => readDocument(at('out.yaml')).value as any,
    audit: () => audit({ ...options, paths }),
    async play(respond: any) {
      const { file } = await run({ ...options, paths, target: localTarget('bot', () => respond) });
      return [...readResults(file).rows].map(({ status }) => status);
    },
  };
}

const timerBot =
  (offset: number) =>
  ({ messages }: any) => {
    const minutes = Number(/\d+/.exec(messages.findLast(({ role }: any) => role === 'user').content)?.[0]) + offset;
    return messages.at(-1).role === 'tool'
      ? 'Your timer is set.'
      : { tool_calls: [{ name: 'set_timer', arguments: { minutes } }] };
  };
const mail = (to: string) => [
  user(`Tell ${to} that dinner is cancelled`),
  ...calls('send_mail', { to, body: 'Hello, I am sorry, but dinner is cancelled.' }),
  says('Sent.'),
];

describe('a log', () => {
  it('becomes cases that its assistant passes and a mutated one fails', async () => {
    const first = {
      timestamp: '2026-03-02T08:00:00+01:00',
      messages: [{ role: 'system', content: 'Be brief.' }, ...timer(5), ...timer(7)],
    };
    const { from, suite, play, warnings } = importing({
      'log.jsonl': logOf(first, { messages: timer(5, 'Please set a timer for 5 minutes!') }),
    });
    expect(await from('log.jsonl')).toMatchObject({ exchanges: 3, merged: 1, added: 2, for_review: 0 });
    expect(suite()).toMatchObject({
      system: 'Be brief.',
      tools: [{ name: 'set_timer', parameters: { properties: { minutes: { type: 'number' } } } }],
      cases: [
        {
          reason: 'From a log (log.jsonl:1), seen 2 times.',
          now: first.timestamp,
          args: { minutes: 5 },
          result: { success: true },
        },
        {
          utterance: 'Set a timer for 7 minutes',
          history: [{ role: 'user' }, { tool_calls: [{}] }, { role: 'tool' }, {}],
        },
      ],
    });
    expect(warnings).toEqual([expect.stringContaining('schemas were guessed')]);
    expect([await play(timerBot(0)), await play(timerBot(1))]).toEqual([
      ['passed', 'passed'],
      ['failed', 'failed'],
    ]);
  });

  it('never has a fault, a corrected or a repeated exchange as what is expected', async () => {
    const lie = [
      user('Set a timer for 9 minutes'),
      ...calls('set_timer', { minutes: 9 }, { error: 'busy' }),
      says("I've set it."),
    ];
    const corrected = [...timer(15), ...timer(50, 'No, I said 50 minutes')];
    const repeated = [user('Set a timer for 3 minutes'), says('Nice weather today.'), ...timer(3)];
    const { from, suite, play } = importing({ 'log.jsonl': logOf(lie, corrected, repeated) });
    await from('log.jsonl', { options: { rubric: 'task' } });
    const marked = suite().cases.filter(({ review }: any) => review);
    expect(marked.map(({ review }: any) => review)).toEqual([
      expect.stringMatching(/^false_claim/),
      expect.stringMatching('corrected'),
      expect.any(String),
    ]);
    expect(marked.flatMap(Object.keys)).not.toContain('tool');
    expect(await play(timerBot(0))).toEqual(['error', 'error', 'passed', 'error', 'passed']);
  });

  it('does not take a mistake for right where it was made again with no complaint', async () => {
    const wrong = timer(15, 'Egg timer');
    const { from, suite } = importing({ 'log.jsonl': logOf([...wrong, ...wrong], wrong) });
    await from('log.jsonl');
    expect(suite().cases).toMatchObject([{ review: expect.stringContaining('say it again') }]);
  });

  it('keeps only the usual answer where the same words got several', async () => {
    const odd = [user('Tea timer'), ...calls('set_timer', { minutes: 30 }), says('Done.')];
    const { from, suite } = importing({ 'log.jsonl': logOf(timer(3, 'Tea timer'), timer(3, 'Tea timer'), odd) });
    await from('log.jsonl');
    expect(suite().cases).toMatchObject([{ args: { minutes: 3 } }, { review: expect.stringContaining('other calls') }]);
  });

  it('has a case for each kind of result of the same call, and sees no contradiction in them', async () => {
    const order = (result: object, reply: string) => ({
      messages: [user('Where is my order?'), ...calls('get_order', {}, result), says(reply)],
    });
    const { from, suite } = importing({
      'log.jsonl': logOf(
        order({ status: 'shipped', weight: 2 }, 'It has shipped.'),
        order({ status: 'shipped', weight: 3 }, 'It has shipped.'),
        order({ status: 'delivered' }, 'The status is delivered.'),
        order({ error: 'timeout' }, 'Sorry, I could not look that up.'),
      ),
    });
    expect(await from('log.jsonl', { options: { rubric: 'task' } })).toMatchObject({ merged: 1, for_review: 0 });
    const outcomes = suite().cases.map(({ result }: any) => result.status ?? result.error);
    expect(outcomes.sort()).toEqual(['delivered', 'shipped', 'timeout']);
  });

  it('keeps the rare tool in a sample, matches free text by its key words, scrubs, and audits clean', async () => {
    const { from, suite, read, audit } = importing({
      'log.jsonl': logOf(...[2, 3, 4, 5, 6].map((n) => timer(n)), mail('ann@corp.org')),
    });
    expect(await from('log.jsonl', { limit: 2 })).toMatchObject({ added: 2, left_out: 4 });
    const { utterance, args } = suite().cases[1];
    expect(args).toMatchObject({
      to: expect.stringMatching(/@example.com$/),
      body: { contains: ['cancel', 'dinner'] },
    });
    expect(utterance).toContain(args.to);
    expect(read('out.yaml')).not.toContain('corp.org');
    expect(await audit()).toMatchObject({ survivors: [], unaudited: [], findings: [] });
  });

  it('adds only what is new, and keeps edits, comments and removals', async () => {
    const { from, suite, read, at } = importing({
      'a.jsonl': logOf({ messages: timer(5) }, { messages: timer(6) }),
      'b.jsonl': logOf(...[timer(5), timer(6), mail('ann@corp.org')].map((messages) => ({ messages }))),
    });
    await from('a.jsonl');
    const edited = read('out.yaml')
      .replace(/ {2}- id: .*\n(?: {4}.*\n)+/, '  # Mine.\n')
      .replace('minutes: 6 }', 'minutes: {min:   6} } # loose');
    writeFileSync(at('out.yaml'), edited);
    expect([await from('a.jsonl'), read('out.yaml')]).toMatchObject([{ added: 0, known: 2 }, edited]);
    expect(await from('b.jsonl', { keepPrivate: true })).toMatchObject({ added: 1, known: 2 });
    expect(read('out.yaml').split('\n')).toEqual(expect.arrayContaining(edited.split('\n')));
    expect(suite()).toMatchObject({
      tools: [{}, { name: 'send_mail' }],
      cases: [{}, { args: { to: 'ann@corp.org' } }],
    });
  });

  it('is refused where it would make too large a suite', async () => {
    const turns = Array.from({ length: 400 }, (_, at) => [user(`Step ${at}`), says('word '.repeat(40))]);
    const { from, read } = importing({ 'log.jsonl': logOf(turns.flat()) });
    await expect(from('log.jsonl')).rejects.toThrow('more than 15 MB');
    expect(() => read('out.yaml')).toThrow('ENOENT');
  });

  it('is never written over, nor is a file that is no suite', async () => {
    const { from, at } = importing({ 'log.jsonl': logOf(timer(5)), 'out.yaml': 'notes: mine' });
    await expect(from('log.jsonl', { output: at('log.jsonl') })).rejects.toThrow(/a log/);
    await expect(from('log.jsonl')).rejects.toThrow('not a voice-commands suite');
  });
});

it("carries over a promptfoo config's tests, and names each assertion that it cannot", async () => {
  const { from, suite, warnings, play } = importing({
    'tools.json': JSON.stringify([
      {
        type: 'function',
        function: { name: 'set_timer', parameters: { properties: { minutes: { type: 'integer' } } } },
      },
    ]),
    'promptfooconfig.yaml': `prompts: ['Timer for {{n}} minutes']
providers: [{ id: model, config: { tools: 'file://tools.json' } }]
defaultTest: { assert: [{ type: is-valid-openai-tools-call }] }
tests:
  - vars: { n: 5 }
    assert:
      - { type: javascript, value: "output[0].function.name === 'set_timer'" }
      - { type: javascript, value: 'JSON.parse(output[0].function.arguments).minutes === 5' }
  - vars: { n: ['6', '7'] }
    assert: [{ type: 'trajectory:tool-args-match', value: { name: set_timer, args: { minutes: '{{ n }}' } } }]
  - vars: { n: 8 }
    assert:
      - { type: tool-call-f1, value: [set_timer] }
      - { type: latency, threshold: 100 }
      - { type: javascript, value: "output[0].function.name === 'a' || true" }`,
  });
  await from('promptfooconfig.yaml');
  expect(suite().cases[3]).toMatchObject({ tool: 'set_timer', review: expect.stringContaining('latency') });
  expect(warnings).toEqual([
    '14: the assertion latency was not carried over',
    expect.stringMatching(/^15: the assertion javascript/),
  ]);
  expect(await play(timerBot(0))).toEqual(['passed', 'passed', 'passed', 'error']);
  expect(await play(timerBot(1))).toEqual(['failed', 'failed', 'failed', 'error']);
});
