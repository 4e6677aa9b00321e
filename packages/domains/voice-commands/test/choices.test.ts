import { join } from 'node:path';
import { auditCases } from '@rehearse/runner';
import { describe, expect, it } from 'vitest';
import { type Answer, calls, folderOf, loadPath, rowOf, scripted } from './helpers.js';

const TOOLS = ['timer', 'alarm', 'note'].map((name) => ({
  name,
  parameters: { properties: { n: { type: 'integer' } } },
}));
const CHECKS = `export const isEven = (n) => n % 2 === 0 || 'it is odd';
export const broken = (n) => n.day.name;
export const later = async () => true;
export default (text) => text.length < 10;`;

const load = (written: string) => {
  const suite = `domain: voice-commands\ntools: ${JSON.stringify(TOOLS)}\ncases:\n  - { utterance: Wake me, ${written} }`;
  return loadPath(join(folderOf({ 'suite.yaml': suite, 'checks.mjs': CHECKS }), 'suite.yaml'));
};
const rowFor = async (written: string, ...answers: Answer[]) =>
  rowOf((await load(written)).cases[0]!, scripted(answers));
const statusOf = async (written: string, ...answers: Answer[]) => (await rowFor(written, ...answers)).status;
const requestsOf = async (written: string, ...answers: Answer[]) => {
  const requests: any[] = [];
  await rowOf((await load(written)).cases[0]!, scripted(answers, requests));
  return requests;
};

describe('any_of over calls', () => {
  const choice =
    'any_of: [{ tool: timer, args: { n: 5 } }, { calls: [{ tool: alarm, args: { n: 7 } }, { tool: note }] }]';

  it.each([
    ['passed', calls(['timer', { n: 5 }])],
    ['passed', calls(['note'], ['alarm', { n: 7 }])],
    ['failed', calls(['timer', { n: 7 }])],
    ['failed', calls(['alarm', { n: 7 }])],
    ['failed', calls(['timer', { n: 5 }], ['alarm', { n: 7 }], ['note'])],
    ['failed', 'I see.'],
  ])('has %s for %j', async (status, answer) => {
    expect(await statusOf(choice, answer)).toBe(status);
  });

  it('stands for one of several calls, and may allow no call', async () => {
    const written = 'calls: [{ tool: note }, { any_of: [{ tool: timer }, { tool: alarm }] }]';
    expect(await statusOf(written, calls(['alarm'], ['note']))).toBe('passed');
    expect(await statusOf(written, calls(['alarm'], ['timer']))).toBe('failed');
    expect(await statusOf('any_of: [{ tool: timer }, { tool: null }]', 'When?')).toBe('passed');
  });

  it('gives each choice its own result', async () => {
    const requests = await requestsOf(
      'any_of: [{ tool: timer, result: a }, { tool: alarm, result: b }]',
      calls(['alarm']),
      'OK.',
    );
    expect(requests[1].messages.at(-1).content).toBe('b');
  });

  it('is checked when it loads, and leaves the audit no survivor', async () => {
    await expect(load('any_of: [{ tool: timer }, { tool: alram }]')).rejects.toThrow('did you mean "alarm"');
    await expect(load('tool: note, any_of: [{ tool: timer }]')).rejects.toThrow('cannot stand beside');
    const { cases, domains } = await load('any_of: [{ tool: timer, args: { n: 5 } }, { tool: alarm }, { tool: note }]');
    expect(await auditCases(cases, domains, {})).toMatchObject({ survivors: [], unaudited: [] });
  });
});

describe('a matcher function', () => {
  const written = (name: string) => `tool: timer, args: { n: { satisfies: "./checks.mjs#${name}" } }`;

  it('judges an argument or a reply, and gives its reason', async () => {
    expect(await statusOf(written('isEven'), calls(['timer', { n: 4 }]))).toBe('passed');
    expect(await statusOf(written('isEven'), calls(['timer']))).toBe('failed');
    expect((await rowFor(written('isEven'), calls(['timer', { n: 5 }]))).checks[0]!.message).toMatch(
      /checks.mjs#isEven.*it is odd/,
    );
    expect(await statusOf('reply: { satisfies: ./checks.mjs }', 'When, exactly?')).toBe('failed');
  });

  it('is named when it throws', async () => {
    const { error } = await rowFor(written('broken'), calls(['timer', { n: 4 }]));
    expect(error?.message).toMatch('the matcher function "./checks.mjs#broken" threw on 4: TypeError');
  });

  it('passes nothing by giving a promise, and must exist', async () => {
    expect((await rowFor(written('later'), calls(['timer', { n: 4 }]))).error?.message).toMatch('gave a promise');
    await expect(load(written('isEvn'))).rejects.toThrow(/suite.yaml:4: .*no function "isEvn"; did you mean "isEven"/);
    await expect(load('tool: timer, args: { n: { satisfies: isEven } }')).rejects.toThrow('must be a function');
  });
});

describe("a case's situation", () => {
  const call = '{ role: assistant, tool_calls: [{ name: timer, arguments: { n: 5 } }] }';
  const history = `history: [{ role: user, content: Set a timer }, ${call}, { role: tool, content: ok }]`;

  it('sends the history and the time', async () => {
    const [{ messages, context }] = await requestsOf(`${history}, now: "2026-03-02T08:00+01:00", tool: null`, 'When?');
    expect(messages.map(({ role }: any) => role)).toEqual(['system', 'user', 'assistant', 'tool', 'user']);
    expect(messages[0].content).toMatch('Monday, 2026-03-02, 08:00');
    expect(messages[3].tool_call_id).toBe(messages[2].tool_calls[0].id);
    expect(context.now).toBe('2026-03-02T08:00:00+01:00');
    await expect(load(`history: [${call}], tool: null`)).rejects.toThrow('has no result');
  });

  it('cannot pass while it is marked for review', async () => {
    const row = await rowFor('review: it was wrong, tool: timer', calls(['timer']));
    expect(row).toMatchObject({ status: 'error', error: { kind: 'needs_review' }, requests: 0 });
  });
});
