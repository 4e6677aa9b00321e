import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { calibrate, readResults, run } from '../src/index.js';
import { project } from './support.js';

/** Its offline reader passes a reply with the wanted word, fails "no", and cannot tell otherwise. */
const DOMAIN = `export const domain = {
  name: 'toy',
  load: (suite) => suite.cases.map(({ value, file }) => ({ id: value.id, inputs: value.say, title: value.say, source: { file }, spec: value })),
  inputsOf: ({ spec }) => spec.say,
  async perform({ spec }, context) {
    const { text } = await (await context.open()).send({ messages: [{ role: 'user', content: spec.say }] });
    return spec.map ? new Map() : { text };
  },
  judge({ spec }, { text = spec.want }) {
    const passed = text.includes(spec.want) || (text === 'no' ? false : null);
    const reading = { statement: 'Agrees.', messages: [1], quotes: [], decisive: true };
    return { checks: [{ name: 'agrees', passed, unclear: passed === null, message: 'read', reading }] };
  },
};`;
/** It notes each call in a file beside it. */
const counted = (name, body) => `import { appendFileSync } from 'node:fs';
  export default ({ messages }) => { appendFileSync(new URL('${name}.log', import.meta.url), '.'); ${body} };`;
const JUDGE = counted(
  'judge',
  `const { content } = JSON.parse(messages.at(-1).content).conversation.at(-1);
   return JSON.stringify({ agrees: /^n/.test(content) ? [content] : [] });`,
);

function toy(cases) {
  const options = project(
    'domains: [./toy.mjs]\ntarget: bot\ntargets: { bot: "module:bot.mjs", judge: "module:judge.mjs", lax: "module:lax.mjs" }',
    {
      'toy.mjs': DOMAIN,
      'bot.mjs': counted('bot', 'return messages[0].content;'),
      'judge.mjs': JUDGE,
      'lax.mjs': `export default () => '{"agrees": []}';`,
    },
  );
  const path = (name) => join(dirname(options.config), name);
  const setCases = (list) => writeFileSync(path('suite.yaml'), JSON.stringify({ domain: 'toy', cases: list }));
  setCases(cases);
  const calls = (name) => (existsSync(path(`${name}.log`)) ? readFileSync(path(`${name}.log`), 'utf8').length : 0);
  return { options, path, setCases, calls };
}
const CASES = [
  { id: 'plain', say: 'yes', want: 'yes' },
  { id: 'odd', say: 'aye: "gladly"\n# and so on', want: 'yes' },
];
const errorsOf = ({ file }) => [...readResults(file).rows].map(({ error }) => error?.message);

describe('an unclear reply', () => {
  it('is counted, and the verdict says when it was let by', async () => {
    const { options } = toy(CASES);
    expect(await run(options)).toMatchObject({
      verdict: { exit_code: 3, message: expect.stringContaining('1 could not be read') },
      summary: { readings: { offline_passes: 1, unclear: 1, undecided: 1, let_by: 0 } },
    });
    expect((await run({ ...options, unclear: 'pass' })).verdict).toEqual({
      exit_code: 0,
      message: '2 of 2 cases passed; 1 case with an unclear reading ignored',
    });
  });

  it('is named in the verdict where the case passes on facts, with words in another language unread', async () => {
    const { options, path } = toy([CASES[1]]);
    const onFacts = DOMAIN.replace('decisive: true', "rule: 'not-english', decisive: false");
    writeFileSync(
      path('toy.mjs'),
      onFacts.replace('checks: [', "checks: [{ name: 'calls', passed: true, message: '' }, "),
    );
    expect(await run(options)).toMatchObject({
      verdict: { exit_code: 0, message: expect.stringContaining('1 passed with words in another language unread') },
      summary: { readings: { unread_passes: 1 } },
    });
    expect((await run({ ...options, options: { judge: 'judge' } })).verdict.message).not.toContain('unread');
  });

  it('is settled by filling in the file that the run wrote', async () => {
    const { options, path } = toy(CASES);
    await run(options);
    const blank = readFileSync(path('out/unclear.yaml'), 'utf8');
    const ruled = async (text) => {
      writeFileSync(path('rulings.yaml'), text);
      return (await run({ ...options, rulings: path('rulings.yaml') })).verdict.exit_code;
    };
    expect(await ruled(blank)).toBe(3);
    expect(await ruled(blank.replace('ruling: null', 'ruling: wrong'))).toBe(1);
    expect(await ruled(blank.replace('ruling: null', 'ruling: right'))).toBe(0);
    expect(existsSync(path('out/unclear.yaml'))).toBe(false);

    const key = blank.match(/key: (\S+)/)[1];
    const both = `rulings:\n- { key: ${key}, ruling: right }\n- { key: ${key}, ruling: wrong }`;
    await expect(ruled(both)).rejects.toThrow('rulings.yaml:3: this ruling contradicts the one on line 2');
    await expect(ruled(`rulings:\n- { key: ${key}, ruling: rihgt }`)).rejects.toThrow('rulings.yaml:2');
    await expect(run({ ...options, rulings: path('out/unclear.yaml') })).rejects.toThrow('unclear.yaml');
  });
});

it('asks the judge once, records even its cached answers, and asks again when the judge changes', async () => {
  const { options, path, calls } = toy(CASES);
  const judged = { ...options, options: { judge: 'judge' } };
  expect((await run(judged)).summary).toMatchObject({ passed: 2, readings: { offline_passes: 0 } });
  await run({ ...judged, record: path('tape.json') });
  expect((await run({ ...judged, replay: path('tape.json'), outDir: path('other') })).summary.passed).toBe(2);
  expect(calls('judge')).toBe(2);
  writeFileSync(path('judge.mjs'), JUDGE.replace('/^n/', '/^a/'));
  expect((await run(judged)).summary).toMatchObject({ passed: 1, failed: 1 });
});

describe('judging again', () => {
  it("uses today's expectations and readers, calls no target, and can be done twice", async () => {
    const { options, path, setCases, calls } = toy(CASES);
    await run({ ...options, repeat: 2 });
    const again = { ...options, rejudge: path('out') };
    const judged = await run({ ...again, options: { judge: 'judge' } });
    expect(judged).toMatchObject({ run: { target: 'bot', repeat: 2 }, verdict: { exit_code: 0 } });
    expect(judged.verdict.message).toContain('judged again from');
    setCases([{ ...CASES[1], want: 'aye' }]);
    expect((await run({ ...again, outDir: path('copy') })).verdict.exit_code).toBe(0);
    expect((await run({ ...options, rejudge: path('copy') })).verdict.exit_code).toBe(0);
    expect(calls('bot')).toBe(4);
    await expect(run({ ...again, repeat: 1 })).rejects.toThrow('the stored run has --repeat 2');
  });

  it('keeps a fault that came after the last case', async () => {
    const { options, path } = toy([CASES[0]]);
    await run(options);
    writeFileSync(path('out/transcripts.jsonl'), '{"late_fault":"the app crashed"}\n', { flag: 'a' });
    await run({ ...options, rejudge: path('out'), outDir: path('copy') });
    const { verdict } = await run({ ...options, rejudge: path('copy') });
    expect(verdict).toEqual({ exit_code: 3, message: expect.stringContaining('the app crashed') });
  });

  it('gives no verdict on what changed, was not played, held a secret or is not plain data', async () => {
    const cases = [
      { id: 'changed', say: 'yes', want: 'yes' },
      { id: 'secret', say: 'yes hunter2hunter2', want: 'yes' },
      { id: 'map', say: 'no', want: 'yes', map: true },
    ];
    const { options, path, setCases } = toy(cases);
    await run({ ...options, env: { MY_TOKEN: 'hunter2hunter2' } });
    expect(readFileSync(path('out/transcripts.jsonl'), 'utf8')).not.toContain('hunter2');
    setCases([{ ...cases[0], say: 'yes?' }, cases[1], cases[2], { id: 'new', say: 'yes!', want: 'yes' }]);
    const result = await run({ ...options, rejudge: path('out') });
    expect(result.summary.errored).toBe(4);
    expect(errorsOf(result).join('\n')).toMatch(
      /inputs have changed.*\n.*secret.*\n.*not plain data.*\n.*no transcript/,
    );
    await expect(run({ ...options, rejudge: path('bots') })).rejects.toThrow('holds no stored transcripts');
  });
});

describe('calibrate', () => {
  const rows = (count) =>
    Array.from({ length: count }, (_, at) => ({
      kind: 'agrees',
      right: at % 2 ? 'pass' : 'fail',
      suite: { domain: 'toy' },
      case: { say: 'well?', want: 'yes' },
      turns: [{ user: 'well?', text: ['no', 'yes', `nay, yes ${at}`, `aye ${at}`][at % 4] }],
    }));
  async function measure(count, judge) {
    const { options, path } = toy(CASES);
    writeFileSync(
      path('replies.jsonl'),
      rows(count)
        .map((row) => JSON.stringify(row))
        .join('\n'),
    );
    return calibrate({ ...options, paths: [path('replies.jsonl')], options: { judge } });
  }

  it('measures each reader by itself, and trusts only a judge that is shown to be good', async () => {
    const { offline, judge } = await measure(100, 'judge');
    expect(offline.checks.agrees).toMatchObject({
      wrong_passed: { percent: 50, n: 50 },
      right_failed: { percent: 0 },
      unclear: { percent: 25 },
    });
    expect(judge).toMatchObject({ fit: true, all: { wrong_passed: { percent: 0 }, unclear: { percent: 0 } } });
    expect((await measure(8, 'judge')).judge).toMatchObject({
      fit: false,
      reason: expect.stringContaining('more replies'),
    });
    expect((await measure(100, 'lax')).judge).toMatchObject({ fit: false, all: { wrong_passed: { percent: 100 } } });
  });

  it("measures a judge against the user's rulings", async () => {
    const { options, path } = toy(CASES);
    await run(options);
    const blank = readFileSync(path('out/unclear.yaml'), 'utf8');
    writeFileSync(path('rulings.yaml'), blank.replace('ruling: null', 'ruling: wrong'));
    expect(await calibrate({ ...options, paths: [path('rulings.yaml')], options: { judge: 'judge' } })).toMatchObject({
      offline: { all: { unclear: { percent: 100, n: 1 } } },
      judge: { fit: false, all: { wrong_passed: { percent: 100, n: 1 } } },
    });
  });
});
