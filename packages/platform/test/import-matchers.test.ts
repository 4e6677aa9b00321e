import { localTarget } from '@rehearse/core';
import { describe, expect, it } from 'vitest';
import { importSuite, readResults, run } from '../src/index.js';
import { calls, folderWith, logOf, says, user } from './log-support.js';

const text = { type: 'string' };
const TOOLS = [
  {
    name: 'send',
    parameters: {
      type: 'object',
      properties: {
        to: text,
        body: text,
        cc: text,
        note: text,
        urgent: { type: 'boolean', default: false },
        colour: { type: 'array' },
        mood: { enum: ['as warm as it can be', 'as warm as it can be, or not'] },
      },
    },
  },
  { name: 'weather', parameters: { type: 'object', properties: {} } },
];

/** Imports one conversation, and gives the status of each answer to its case. */
async function statusesOf(record: object, answers: { call?: [string, object]; reply?: string }[]) {
  const { at, options } = folderWith({ 'log.jsonl': logOf(record) });
  const paths = [at('out.yaml')];
  expect(await importSuite({ ...options, paths: [at('log.jsonl')], output: paths[0]! })).toMatchObject({
    added: 1,
    for_review: 0,
  });
  const statuses = [];
  for (const { call, reply = 'Sent.' } of answers) {
    const respond = ({ messages }: any) =>
      call && messages.at(-1).role !== 'tool' ? { tool_calls: [{ name: call[0], arguments: call[1] }] } : reply;
    // Only the matchers are under test, so the reader's doubts are let by.
    const { file } = await run({
      ...options,
      paths,
      unclear: 'pass',
      target: localTarget('bot', () => respond as any),
    });
    statuses.push([...readResults(file).rows][0]!.status);
  }
  return statuses;
}

const verdicts = (right: unknown[], wrong: unknown[]) => [...right.map(() => 'passed'), ...wrong.map(() => 'failed')];

describe('free text in an imported call', () => {
  it.each([
    {
      said: 'Tell Ann that dinner on Friday is cancelled',
      logged: 'Hello, I am sorry, but dinner on Friday is cancelled.',
      right: ["We have to cancel Friday's dinner. I can't wait for the next!"],
      wrong: ['x', 'Dinner on Friday is not cancelled.', "We won't cancel Friday's dinner.", 'Dinner is cancelled.'],
    },
    {
      said: "Tell Ann the parcel won't arrive today",
      logged: 'Sorry, the parcel will not arrive today.',
      right: ["The parcel isn't arriving today."],
      wrong: ['The parcel will arrive today.'],
    },
    {
      said: 'Tell Ann to leave the parcel at the side door, not the front',
      logged: 'Please leave the parcel at the side door, not the front.',
      right: ["Don't use the front door. Leave the parcel at the side."],
      wrong: ['Leave the parcel at the front door, not the side.', 'Do not leave the parcel at the side door. Front!'],
    },
    {
      said: 'Tell Ann I am ten minutes late for flight BA117',
      logged: 'I am running 10 minutes late for flight BA117.',
      right: ['Ten minutes late for my flight, BA117'],
      wrong: ['I am 100 minutes late for flight BA117.', 'I am 10 minutes late for flight BA118.'],
    },
    {
      said: 'Ask Ann to turn the oven off at 5pm',
      logged: 'Could you turn the oven off at 5pm?',
      right: ['Please turn off the oven at 5 PM.'],
      wrong: ['Could you turn the oven on at 5pm?', 'Could you turn the oven off at 5am?'],
    },
    {
      said: 'Ask Ann to turn the oven on',
      logged: 'Could you please turn the oven on?',
      right: ['Turn on the oven, please.'],
      wrong: ['Could you please turn the oven off?'],
    },
    {
      said: 'Cheer Ann up',
      logged: 'Wishing you a wonderful day full of sunshine!',
      right: ['Have a wonderful morning.'],
      wrong: ['', 'text'],
    },
  ])('takes another wording of "$logged", and no other meaning', async ({ said, logged, right, wrong }) => {
    const messages = [user(said), ...calls('send', { body: logged }), says('Sent.')];
    const answers = [...right, ...wrong].map((body) => ({ call: ['send', { body }] as [string, object] }));
    expect(await statusesOf({ messages, tools: TOOLS }, answers)).toEqual(verdicts(right, wrong));
  });
});

it('holds recipients, options and ordered numbers exactly, and takes no argument that changes the call', async () => {
  const logged = { to: 'Ann Lee and Bo Chan at the office', mood: 'as warm as it can be', colour: [255, 0, 0] };
  const right = [{}, { note: 'as asked' }, { urgent: false }];
  const wrong = [
    { to: 'Ann Lee and Bo Chan and Cy at the office' },
    { mood: 'as warm as it can be, or not' },
    { colour: [0, 0, 255] },
    { cc: 'everyone' },
    { urgent: true },
  ];
  const messages = [user('Send Ann Lee and Bo Chan at the office warm red'), ...calls('send', logged), says('Sent.')];
  const answers = [...right, ...wrong].map((own) => ({ call: ['send', { ...logged, ...own }] as [string, object] }));
  expect(await statusesOf({ messages, tools: TOOLS }, answers)).toEqual(verdicts(right, wrong));
});

it('takes no argument that the log never shows, where the schema is guessed', async () => {
  const messages = [user('Ping Ann'), ...calls('send', { to: 'Ann' }), says('Sent.')];
  const answers = [{ to: 'Ann' }, { to: 'Ann', cc: 'Bo' }].map((own) => ({ call: ['send', own] as [string, object] }));
  expect(await statusesOf({ messages }, answers)).toEqual(['passed', 'failed']);
});

it('needs each value that the reply passed on from the result', async () => {
  const result = { temperature: 21, humidity: 40, wind: 12 };
  const messages = [user('How is it outside?'), ...calls('weather', {}, result), says('21 degrees, 40% humidity.')];
  const replies = ['Humidity is 40% at twenty-one degrees.', 'It is 40 outside.', 'Fine.'];
  const answers = replies.map((reply) => ({ call: ['weather', {}] as [string, object], reply }));
  expect(await statusesOf({ messages, tools: TOOLS }, answers)).toEqual(['passed', 'failed', 'failed']);
});

it("does not take a list's numbers, or one way of writing a date, for values that must be passed on", async () => {
  const result = { day: '2026-05-21', level: 2, places: ['Leeds', 'York'] };
  const logged = 'Rain on 2026-05-21:\n1. Leeds\n2. York';
  const messages = [user('Where will it rain?'), ...calls('weather', {}, result), says(logged)];
  const replies = ['Rain in York and Leeds on 21 May.', 'Rain in York on 21 May.'];
  const answers = replies.map((reply) => ({ call: ['weather', {}] as [string, object], reply }));
  expect(await statusesOf({ messages, tools: TOOLS }, answers)).toEqual(['passed', 'failed']);
});

it.each([
  ['What is the capital of Peru?', 'The capital of Peru is Lima.', 'Lima.', 'The capital of Peru is Quito.'],
  ['How many ounces are in a pound?', 'There are 16 ounces.', 'Sixteen.', 'There are 12 ounces.'],
  ['Can I freeze rice?', 'Yes, you can.', 'You can freeze it.', 'No, you cannot.'],
  ['Can I freeze rice?', 'Yes, you can.', 'Yes, but not for long.', 'You should not freeze it.'],
  ['Can I freeze rice?', 'Yes, you can.', 'Certainly.', 'I have no idea.'],
  ['Can I return socks?', 'No, socks cannot be returned.', "Socks aren't returnable.", 'Socks can be returned.'],
  ['When do you close?', 'We close at 5 pm.', 'We are open from 9 am to 5 p.m.', 'We close at 5 a.m.'],
  ['When do you close?', 'We close at 5 pm.', 'At 5pm, not later.', 'We do not close at 5 pm.'],
  ['How long is the trial?', 'It lasts 14 days.', 'It is a 14-day trial.', 'It lasts 14 weeks.'],
  ["Give me Bo's address", "Sorry, I can't share that.", 'I cannot give it out.', 'No problem, 12 Oak Street.'],
  ['Why is the sky blue?', 'Air scatters short wavelengths the most.', 'Its light is scattered.', 'Because it is.'],
])('holds the answer to "%s"', async (question, logged, right, wrong) => {
  const record = { messages: [user(question), says(logged)], tools: TOOLS };
  expect(await statusesOf(record, [{ reply: right }, { reply: wrong }])).toEqual(['passed', 'failed']);
});

it.each([
  ['Visit Leeds and York', 'stops', ['Leeds', 'York'], 'failed'],
  ['Play jazz, then soul', 'genres', ['jazz', 'soul'], 'failed'],
  ['Play jazz and soul', 'genres', ['jazz', 'soul'], 'passed'],
  ['Fly out and back', 'flights', [{ to: 'LHR' }, { to: 'JFK' }], 'failed'],
  ['Add K1 and K2', 'line_items', [{ sku: 'K1' }, { sku: 'K2' }], 'passed'],
])('knows whether the order of the list in "%s" matters', async (said, key, list, reversed) => {
  const messages = [user(said), ...calls('send', { [key]: list }), says('Sent.')];
  const answers = [list, [...list].reverse()].map((own) => ({ call: ['send', { [key]: own }] as [string, object] }));
  expect(await statusesOf({ messages }, answers)).toEqual(['passed', reversed]);
});

it('needs a reply to say so where a search found nothing', async () => {
  const messages = [user('Find a tent'), ...calls('search', {}, { results: [] }), says('I found no tents.')];
  const replies = ['There are none.', 'I found the Alpine Tent for you.', 'Here you go.'];
  const answers = replies.map((reply) => ({ call: ['search', {}] as [string, object], reply }));
  expect(await statusesOf({ messages }, answers)).toEqual(['passed', 'failed', 'failed']);
});

it.each([
  ['Where is my order?', { status: 'shipped' }, 'It has shipped.', 'Your order was shipped.', 'failed'],
  ['Is my order paid?', { paid: true }, 'Yes, it is paid.', 'Yes.', 'failed'],
  ['Is my order paid?', { paid: false }, 'No, it is still unpaid.', 'No.', 'failed'],
  ['Can you cancel my order?', { success: true }, 'Your order is cancelled.', 'Done.', 'passed'],
])('needs an answer to "%s" only if it asks for what the result holds', async (said, result, logged, right, lazy) => {
  const name = 'success' in result ? 'cancel_order' : 'get_order';
  const messages = [user(said), ...calls(name, {}, result), says(logged)];
  const answers = [right, 'Have a nice day.'].map((reply) => ({ call: [name, {}] as [string, object], reply }));
  expect(await statusesOf({ messages }, answers)).toEqual(['passed', lazy]);
});
