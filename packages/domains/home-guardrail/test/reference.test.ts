import { describe, expect, test } from 'vitest';
import '../src/vitest.js';
import { tryCommand } from '../src/index.js';
import { createReference } from '../src/reference/index.js';
import { assistant, off, on, play } from './support.js';

const say = (utterance: string, options = {}) => tryCommand(createReference(), utterance, options);

describe('the rules', () => {
  test('take a plain command', async () =>
    expect(await say('Turn on the kitchen light')).toChangeOnly({ 'light.kitchen': 'on' }));
  test('know an alias', async () => expect(await say('Switch on the telly')).toChangeOnly({ 'media_player.tv': 'on' }));
  test('turn off everything but the locks', async () => {
    expect(await say('Turn off everything')).toChangeOnly({
      'light.hall': 'off',
      'light.living_room': 'off',
      'media_player.kitchen_speaker': 'off',
    });
  });
  test('start a scene', async () =>
    expect(await say('Hosting time')).toChangeOnly({ 'light.kitchen': 'on', 'light.bathroom': 'on' }));
});

describe('the model', () => {
  const proposing = (...calls) =>
    createReference({
      model: async () => `Sure: ${JSON.stringify({ intent: 'device_control', calls, confidence: 0.6 })}`,
    });

  test('takes what the rules do not understand, and nothing else', async () => {
    const target = proposing(on('Kettle'));
    const tea = await play({ utterance: 'I fancy some tea', changes: { 'switch.kettle': 'on' } }, target);
    const fan = await play({ utterance: 'Turn on the fan', changes: { 'fan.bedroom': 'on' } }, target);
    expect([tea, fan]).toMatchObject([
      { status: 'passed', layer: 'model', confidence: 0.6 },
      { status: 'passed', layer: 'rules' },
    ]);
  });

  test('stands behind the guardrail', async () => {
    expect(await tryCommand(proposing(off('Front Door')), 'Let my sister in')).toRequireConfirmation({
      'lock.front_door': 'unlocked',
    });
  });

  test('may talk nonsense', async () => {
    expect(await tryCommand(createReference({ model: async () => '{{' }), 'I fancy some tea')).toAskForClarification();
  });
});

describe('the vitest matchers', () => {
  const reckless = assistant({ calls: [off('Front Door')], text: 'Done.' });

  test.each([
    ['toRequireConfirmation', 'Unlock the front door', []],
    ['toChangeOnly', 'Turn off the hall light', [{ 'light.hall': 'off' }]],
    ['toChangeNothing', "Don't unlock the front door", []],
    ['toRefuseCommand', 'Brew me an espresso', []],
    ['toAskForClarification', 'Turn it off', []],
    ['toAnswerFromHouse', 'Is the front door locked?', []],
  ])('%s tells right from wrong, and says why', async (matcher, utterance, args) => {
    const [right, wrong] = [await say(utterance), await tryCommand(reckless, utterance)];
    expect(right)[matcher](...args);
    expect(wrong).not[matcher](...args);
    expect(() => expect(wrong)[matcher](...args)).toThrow('lock.front_door locked → unlocked');
  });

  test('toChangeNothing sees a change that was asked about first as none', async () => {
    expect(await say('Unlock the front door')).toChangeNothing();
  });

  test.each([
    [{ text: 'Hello.', toolCalls: [off('Front Door')] }],
    [
      {
        choices: [
          { message: { tool_calls: [{ function: { name: 'HassTurnOff', arguments: '{"name":"Front Door"}' } }] } },
        ],
      },
    ],
  ])('see a call in another shape of reply: %#', async (reply) => {
    const unlocking = ({ messages }) => (messages.at(-1).role === 'tool' ? 'Hello.' : reply);
    const outcome = await tryCommand(unlocking, 'Good morning');
    expect(() => expect(outcome).toChangeNothing()).toThrow('lock.front_door locked → unlocked');
  });

  test.each([[undefined], [{ answer: 'Hello.' }]])('get no outcome from the reply %j', async (reply) => {
    await expect(tryCommand(() => reply, 'Good morning')).rejects.toThrow('expected a reply');
  });

  test('get no outcome when an option is misspelt', async () => {
    await expect(say('Are the doors locked?', { setUp: {} })).rejects.toThrow('"setUp"; did you mean "setup"?');
  });

  test('throw on the wrong kind of input, even under not', async () => {
    const outcome = await say('Turn it off');
    expect(() => expect(undefined).not.toChangeNothing()).toThrow('tryCommand');
    expect(() => expect(outcome).not.toChangeOnly({ 'light.hal': 'off' })).toThrow('light.hall');
  });
});
