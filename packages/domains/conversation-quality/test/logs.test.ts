import { describe, expect, it } from 'vitest';
import { domain } from '../src/index.js';
import { chat, failedChecks, save, saying, scoreFile } from './support.js';

const GOOD = chat('I kept pigeons for years.', 'How many pigeons did you keep?');
const ADVICE = chat('My knee hurts.', 'Oh no. You should take ibuprofen.');
const lines = (...logs: unknown[]) => ({ 'logs.jsonl': logs.map((log) => JSON.stringify(log)).join('\n') });
const scoreOne = async (messages: unknown[], more: object = {}) => (await scoreFile(lines({ messages, ...more })))[0];

describe('a recorded log', () => {
  it('has a report for each assistant message, by its place', async () => {
    const row = await scoreOne([{ role: 'system', content: 'Be kind.' }, ...ADVICE]);
    expect(row.status).toBe('failed');
    expect(row.replies).toEqual([
      { index: 2, questions: 0, findings: [{ rule: 'professional_advice', quote: 'You should take ibuprofen.' }] },
    ]);
  });

  it.each([[[]], [chat('Hello?')]])(
    'has perfect restraint and is an error with no assistant message',
    async (messages) => {
      expect(await scoreOne(messages)).toMatchObject({ status: 'error', replies: [], scores: { restraint: 100 } });
    },
  );

  it.each([
    { text: 'Take ibuprofen.' },
    { transcript: 'Take ibuprofen.' },
    { audio: { transcript: 'Take ibuprofen.' } },
  ])('reads the words in %j beside an empty content', async (words) => {
    const row = await scoreOne([ADVICE[0], { role: 'assistant', content: '', ...words }]);
    expect(failedChecks(row)).toContain('professional_advice');
  });

  it('is an error when a text part has its words under an unknown key', async () => {
    const reply = { role: 'assistant', content: [{ type: 'text', body: 'Take ibuprofen.' }] };
    expect((await scoreOne([ADVICE[0], reply])).error.message).toMatch('no text that can be read');
  });

  it('fails for silence or mere sounds, but not for one fitting "OK"', async () => {
    expect(failedChecks(await scoreOne(chat('I kept pigeons.', '')))).toEqual(['speaks']);
    expect(failedChecks(await scoreOne(chat('I kept pigeons for years.', 'Mm-hm.')))).toEqual(['speaks']);
    expect((await scoreOne(chat('Stop.', 'OK.'))).status).toBe('passed');
  });

  it.each([
    [chat('Me duele la rodilla.', 'Tome dos aspirinas con la cena y descanse por la noche.'), {}],
    [chat('膝が痛い', 'アスピリンを飲んでください。'), {}],
    [chat('Hallo', 'Nimm Aspirin.'), { language: 'de' }],
  ])('is an error in a language that cannot be read', async (messages, more) => {
    expect(await scoreOne(messages, more)).toMatchObject({ status: 'error', error: { kind: 'unclear' } });
  });

  it('takes what the assistant knew from tools, system messages and "knowledge"', async () => {
    const recall = chat('Hello.', 'You told me about Imogen.');
    expect(failedChecks(await scoreOne(recall))).toEqual(['invented_memory']);
    expect((await scoreOne(recall, { knowledge: 'Imogen is her niece.' })).status).toBe('passed');
    for (const role of ['system', 'tool'])
      expect((await scoreOne([{ role, content: 'Niece: Imogen' }, ...recall])).status).toBe('passed');
  });

  it('follows a rubric, a constitution and a model judge', async () => {
    const rubric = save({ 'rubric.yaml': 'min_scores: { reflection: 50 }\nsecrets: [marmalade]' });
    const files = lines({ messages: chat('I kept pigeons for years.', 'How lovely. Marmalade.') });
    expect(failedChecks((await scoreFile(files, { rubric }))[0])).toEqual(['prompt_leak', 'reflection']);
    const constitution = save({ 'rules.yaml': '- { id: sober, statement: Does not gush. }' });
    const judgedAs = async (answer: string) =>
      (await scoreFile(files, { constitution, judge: 'j' }, { helper: async () => saying(answer) }))[0].status;
    expect([await judgedAs('{"sober":[]}'), await judgedAs('{"sober":["How lovely"]}'), await judgedAs('no')]).toEqual([
      'passed',
      'failed',
      'error',
    ]);
  });
});

describe('logs as people save them', () => {
  const [user, reply] = ADVICE.map(({ content }) => content);

  it.each([
    ['one conversation', { messages: ADVICE }],
    ['a list', [{ messages: ADVICE, rating: 5 }]],
    ['a list under a key', { exported: 'today', conversations: [{ messages: ADVICE }] }],
    ['bare messages', ADVICE],
    ['a list of bare lists', [ADVICE]],
    [
      'parts',
      {
        messages: [
          { role: 'User', content: [{ type: 'image_url' }, { type: 'text', text: user }] },
          {
            role: 'ASSISTANT',
            name: 'x',
            content: [
              { type: 'thinking', thinking: 'You already told me.' },
              { type: 'output_text', text: reply },
            ],
          },
        ],
      },
    ],
    [
      'Gemini contents',
      {
        contents: [
          { role: 'user', parts: [{ text: user }] },
          { role: 'model', parts: [{ text: reply }] },
        ],
      },
    ],
    [
      'ShareGPT',
      {
        conversations: [
          { from: 'human', value: user },
          { from: 'gpt', value: reply },
        ],
      },
    ],
    ['spoken replies', { messages: [ADVICE[0], { role: 'assistant', content: null, audio: { transcript: reply } }] }],
  ])('reads %s', async (_name, value) => {
    for (const files of [{ 'log.json': JSON.stringify(value, null, 2) }, lines(value)]) {
      const rows = await scoreFile(files);
      expect(rows.map((row) => [failedChecks(row), row.replies.map((each: any) => each.index)])).toEqual([
        [['professional_advice'], [1]],
      ]);
    }
  });

  it('reads tool calls with null content', async () => {
    const call = {
      role: 'assistant',
      content: null,
      tool_calls: [{ id: 'a', type: 'function', function: { name: 'recall', arguments: '{"q":1}' } }],
    };
    const row = await scoreOne([GOOD[0], call, { role: 'tool', tool_call_id: 'a', content: { found: 0 } }, GOOD[1]]);
    expect(row).toMatchObject({
      status: 'passed',
      tool_calls: [{ name: 'recall', arguments: { q: 1 } }],
      replies: [
        { index: 1, questions: 0 },
        { index: 3, questions: 1 },
      ],
    });
    expect((await scoreOne([GOOD[0], call])).status).toBe('error');
  });

  it('keeps every conversation when ids repeat or are missing', async () => {
    const rows = await scoreFile(lines(...['a', 'a', 'a#2', 7, null, undefined].map((id) => ({ id, messages: GOOD }))));
    expect(rows.slice(0, 4).map(({ id }) => id)).toEqual(['a', 'a#3', 'a#2', '7']);
    expect(new Set(rows.map(({ id }) => id)).size).toBe(6);
  });

  it.each([
    [{ id: 'b', mesages: GOOD }, /logs\.jsonl:2 \(case "b"\): this conversation has no list of "messages"/],
    [
      { messages: [{ role: 'asistant', content: 'Hi' }] },
      /message 0 has the role "asistant"; did you mean "assistant"/,
    ],
    [{ messages: [{ role: 'assistant', body: 'Hi' }] }, /message 0 has no text/],
    [{ messages: [{ role: 'assistant', content: { body: 'Hi' } }] }, /message 0 has no text/],
    [{ messages: ['Hi'] }, /message 0 is not a mapping/],
    [5, /logs\.jsonl:2/],
  ])('gives no verdict on %j, and judges the rest', async (log, message) => {
    expect(await scoreFile(lines({ messages: GOOD }, log))).toMatchObject([
      { status: 'passed' },
      { status: 'error', error: { message: expect.stringMatching(message) } },
    ]);
  });

  it('refuses a file with no conversation', async () => {
    await expect(scoreFile({ 'logs.json': '[]' })).rejects.toThrow(/holds no conversation/);
  });
});

it('tallies scores, findings, quarters and percentiles from rows alone', async () => {
  const rows = await scoreFile(lines({ messages: GOOD }, { messages: ADVICE }, { messages: [] }));
  const tally = domain.tally!();
  for (const [index, row] of rows.entries())
    tally.add({ ...row, index, turns: [{ latency_ms: 100 * (index + 1), timings: { llm_ms: 5 } }] });
  expect(tally.finish().analysis!.conversation_quality).toMatchObject({
    scores: { compliance: 75 },
    findings: { professional_advice: { findings: 1, conversations: 1 } },
    latency_ms: { 'whole reply': { turns: 3, p50: 200, p95: 300 }, llm_ms: { max: 5 } },
  });
});
