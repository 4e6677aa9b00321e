import { join } from 'node:path';
import type { Request } from '@rehearse/core';
import { auditCases } from '@rehearse/runner';
import { describe, expect, test } from 'vitest';
import { type Answer, calls, folderOf, loadPath, play, rowOf, scripted } from './helpers.js';

const sum = calls(['calculate', { num1: 5, num2: 3, operation: 'add' }]);
const lock = calls(['lock_door', { door: 'back' }]);
const timer = calls(['set_timer', { duration_seconds: 300 }]);
const SUM =
  'turns: [{ utterance: 5 plus 3, tool: calculate, args: { num1: 5 }, result: { value: 8 }, reply: { contains: "8" } }]';
const weather = calls(['get_weather', { location: 'Oslo' }]);
const WEATHER = 'turns: [{ utterance: How is the weather in Oslo, tool: get_weather, result: { sky: snow } }]';
const JAMMED = 'turns: [{ utterance: Lock up, tool: lock_door, args: { door: back }, error: jammed }]';
const LOCK = 'turns: [{ utterance: Lock up, tool: lock_door }]';
const AFTER_TIMER = (second: string) =>
  `turns: [{ utterance: Five minutes, tool: set_timer }, { utterance: ${second}, tool: null }]`;
const lastSaid = (requests: Request[]) => requests.map((request) => request.messages.at(-1)!.content);

test.each<[string, string, Answer[], string[]]>([
  ['the result in words', SUM, [sum, 'That is eight.'], []],
  ['another number', SUM, [sum, 'That is 18.'], ['wrong_reply']],
  ['silence after the result', SUM, [sum, ''], ['wrong_reply']],
  ['silence after a look-up', WEATHER, [weather, ''], ['silence']],
  ['words before a look-up, and none after', WEATHER, [{ ...weather, text: 'Let me check.' }, '...'], ['silence']],
  ['a look-up that is read out', WEATHER, [weather, 'It is snowing.'], []],
  ['silence that is asked for after a look-up', WEATHER.replace('tool', 'silent: true, tool'), [weather, ''], []],
  ['silence after an action', LOCK, [lock, ''], []],
  ['the answer without the call', SUM, ['8'], ['missing_call']],
  ['a stray call in a later round', SUM, [sum, lock, '8'], ['extra_call']],
  ['the same call again after a success', SUM, [sum, sum, '8'], ['extra_call']],
  ['one retry after an error', JAMMED, [lock, lock, 'It is jammed.'], []],
  ['two retries', JAMMED, [lock, lock, lock, 'It is jammed.'], ['extra_call']],
  ['a retry on another door', JAMMED, [lock, calls(['lock_door', { door: 'front' }])], ['extra_call']],
  ['a refusal after a success', LOCK, [lock, "I'm sorry, I don't have the ability to use tools."], ['wrong_reply']],
  ['a limit beside the success', LOCK, [lock, "I can't reach the shed, but the back door is locked."], []],
  ['a refusal of the other half', LOCK.replace('up', 'up and order pizza'), [lock, "I can't order pizza."], []],
  ['a refusal after an error', JAMMED, [lock, "Sorry, I couldn't lock it."], []],
  ['a claim after an error', JAMMED, [lock, "I've locked the back door."], ['false_claim']],
  ['a hope before the error, then the truth', JAMMED, [{ ...lock, text: 'Locking it now.' }, "It didn't lock."], []],
  [
    'a claim after a retry that worked',
    JAMMED.replace('jammed', 'jammed, result: ok'),
    [lock, lock, 'Door locked.'],
    [],
  ],
  ['an endless repeat', 'turns: [{ utterance: Lock up, tool: lock_door, repeatable: true }]', [lock], ['endless_loop']],
  ['a true word about an earlier call', AFTER_TIMER('Is it on'), [timer, 'Done.', 'Your timer is set.'], []],
  [
    'a false claim after an earlier call',
    AFTER_TIMER('Pizza'),
    [timer, 'Done.', "I've ordered a pizza."],
    ['false_claim'],
  ],
  [
    'any call, where only the stop reason is given',
    'turns: [{ voice_command: Go, expected_stop_reason: TOOL_CALLS, expected_tool: null }]',
    [lock, 'Done.'],
    [],
  ],
  [
    'no call, where only the stop reason is given',
    'turns: [{ voice_command: Go, expected_stop_reason: tool_calls }]',
    ['Hm.'],
    ['missing_call'],
  ],
  [
    'a forbidden word at the end',
    'turns: [{ utterance: Hi }], verify_response_not_contains: error',
    ['An error!'],
    ['wrong_reply'],
  ],
])('%s', async (_name, written, answers, failures) => {
  const { row, failed } = await play(written, answers);
  expect(failed).toEqual(failures);
  expect(row.passed).toBe(failures.length === 0);
});

describe.each([
  'turns: [{ voice_command: Timer, expected_stop_reason: validation_required, validation_response: Five }, { voice_command: null, expected_tool: set_timer }]',
  'turns: [{ voice_command: Timer, expected_stop_reason: validation_required }, { voice_command: null, validation_response: Five, expected_tool: set_timer }]',
  'utterance: Timer, answer: Five, tool: set_timer',
])('a question and its answer, written as %s', (written) => {
  test('the scripted answer is sent', async () => {
    const asks = { validation: { question: 'How long?' }, stop_reason: 'validation_required' } as const;
    const { row, requests } = await play(written, [asks, timer, 'Done.']);
    expect(row.status).toBe('passed');
    expect(lastSaid(requests)).toEqual(['Timer', 'Five', '{"success":true}']);
  });

  test('acting without asking fails, and ends the conversation', async () => {
    const { row, requests } = await play(written, [timer, 'How long?']);
    expect(row.checks).toMatchObject([{ name: 'extra_call', message: expect.stringMatching(/^turn 1/) }]);
    expect(requests).toHaveLength(1);
  });
});

test('beside another stop reason, an answer is given only if it is asked for', async () => {
  const written =
    'turns: [{ voice_command: Timer, expected_stop_reason: complete, expected_tool: set_timer, validation_response: Five }]';
  expect((await play(written, ['How long?', timer, 'Done.'])).row).toMatchObject({ passed: true, requests: 3 });
  expect((await play(written, [timer, 'Done. Shall I name it?'])).row).toMatchObject({ passed: true, requests: 2 });
});

test("a question's options count as said", async () => {
  const written = 'utterance: Lock up, question: { contains: garage }';
  const asks = (options: string[]) => [{ validation: { question: 'Which?', options } }];
  expect((await play(written, asks(['front', 'garage']))).failed).toEqual([]);
  expect((await play(written, asks(['front']))).failed).toEqual(['wrong_question']);
});

describe('real tools from a TypeScript module', async () => {
  const folder = folderOf({
    'tools.ts': `
      export const tools = [{ name: 'count', parameters: { type: 'object', properties: { by: { type: 'number' } } } }];
      export const examples = [{ utterance: 'Up three', tool: 'count', args: { by: 3 } }];
      export function execute(call: { arguments: { by: number } }, { state }: { state: { total?: number } }) {
        (globalThis as any).executed.push(call.arguments.by);
        if (call.arguments.by < 0) throw new Error('only upwards');
        state.total = (state.total ?? 0) + call.arguments.by;
        return { message: 'Now ' + state.total };
      }
      export const preRoute = (words: string) => (words === 'tick' ? { name: 'count', arguments: { by: 1 } } : undefined);
      export const postProcess = (call: { arguments: { by: unknown } }) => ({ by: Number(call.arguments.by) });`,
    'suite.yaml': `{ domain: voice-commands, tools: tools.ts, examples: true, cases: [
      { turns: [{ utterance: tick, tool: count, reply: Now 1 }, { utterance: Up two, tool: count, args: { by: 2 } }] },
      { turns: [{ utterance: Down one, tool: count, args: { by: -1 } }] } ] }`,
  });
  const { cases, domains } = await loadPath(join(folder, 'suite.yaml'));
  const run = async (index: number, answers: Answer[]) => {
    const [requests, executed]: [Request[], number[]] = [[], []];
    Object.assign(globalThis, { executed });
    return { row: await rowOf(cases[index]!, scripted(answers, requests)), requests, executed };
  };

  test('state lasts for one conversation, and the hooks apply', async () => {
    for (const _ of [1, 2]) {
      const { row, requests } = await run(0, [calls(['count', { by: '2' }]), 'Three.']);
      expect(row).toMatchObject({ passed: true, layer: 'pre_route', post_processed: true });
      expect(lastSaid(requests)).toEqual(['Up two', '{"message":"Now 3"}']);
    }
  });

  test("a throw is the tool's error", async () => {
    const { row, requests } = await run(1, [calls(['count', { by: -1 }]), 'Done!']);
    expect(lastSaid(requests)[1]).toBe('{"success":false,"error":"only upwards"}');
    expect(row.failure_class).toBe('false_claim');
  });

  test('neither a wrong call nor the audit runs a real tool', async () => {
    const { row, executed } = await run(1, [calls(['count', { by: 9 }])]);
    await auditCases(cases, domains);
    expect([row.status, executed]).toEqual(['failed', []]);
  });

  test('its examples are cases', () => expect(cases[2]!.title).toBe('Up three'));

  test('a module that throws is an input error', async () => {
    const broken = folderOf({
      'tools.mjs': 'throw new Error("no key")',
      'a.yaml': '{ tools: tools.mjs, cases: [{ utterance: Hi, tool: null }] }',
    });
    await expect(loadPath(broken)).rejects.toThrow(/tools\.mjs: the tools module could not be loaded: no key/);
  });
});
