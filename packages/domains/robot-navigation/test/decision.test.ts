import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseDecision } from '../src/loop/decision.js';

const reply = (action: object, rest: object = {}) =>
  JSON.stringify({ action, fallback: { if_failed: 'EXPLORE' }, explanation: 'Why not', ...rest });
const MOVE = reply({ type: 'MOVE_TO', target_id: 'c1' });
const OTHER = reply({ type: 'MOVE_TO', target_id: 'f2' });

test.each([
  ['a code fence', `\`\`\`json\n${MOVE}\n\`\`\``],
  ['prose with braces', `Sure {thing}! ${MOVE} Shall I go on? }`],
  ['reasoning before it', `<think>Perhaps ${OTHER}</think>${MOVE}`],
  ['reasoning with no opening tag', `${OTHER}</think>${MOVE}`],
  ['reasoning after it, cut off', `${MOVE}<thinking>or ${OTHER}`],
  ['a first thought that it corrects', `${OTHER} No, better: ${MOVE}`],
  ['trailing commas', MOVE.replaceAll('}', ',}')],
  ['a line break in a string', MOVE.replace('Why not', 'Why\nnot')],
  ['braces and quotes in a string', `Here: ${MOVE.replace('Why not', 'a } b \\" // { c')}`],
  ['lower case', MOVE.toLowerCase()],
  ['a list around it', `[${MOVE}]`],
  ['nulls for what is unused', reply({ type: 'MOVE_TO', target_id: 'c1', target_m: null, yaw_deg: null })],
  ['a byte order mark', `\uFEFF${MOVE}`],
  ['a megabyte of text before it', `${'{"a": '.repeat(100)}${'so '.repeat(350_000)}${MOVE}`],
])('finds the decision past %s', (_name, text) => {
  expect(parseDecision(text).decision?.action).toEqual({ type: 'MOVE_TO', targetId: 'c1' });
});

test.each([
  [
    { action: 'go_to', target: 'c2' },
    { type: 'MOVE_TO', targetId: 'c2' },
  ],
  [
    { action: 'navigate', subgoal: [1, '-2'] },
    { type: 'MOVE_TO', target: { x: 1, y: -2 } },
  ],
  [
    { action: 'Move', candidate: { x: 0, y: 0 } },
    { type: 'MOVE_TO', target: { x: 0, y: 0 } },
  ],
  [{ action: 'scan' }, { type: 'EXPLORE' }],
  [
    { action: 'TURN', degrees: 0 },
    { type: 'ROTATE_TO', yawDeg: 0 },
  ],
  [{ action: 'wall_follow' }, { type: 'FOLLOW_WALL' }],
  [{ action: 'wait' }, { type: 'STOP' }],
  [{ action: 'give up' }, { type: 'GIVE_UP' }],
])('reads the short form %j', (given, action) => {
  expect(parseDecision(JSON.stringify(given)).decision?.action).toEqual(action);
});

test.each([
  ['', 'no JSON object'],
  ['I will go to c1.', 'no JSON object'],
  [`<think>${MOVE}`, 'no JSON object'],
  [MOVE.slice(0, 30), 'no JSON object'],
  ['{"move": "c1"}', 'no "action"'],
  [reply({ type: 'FLY' }), 'action.type must be one of'],
  ['{"action": "constructor"}', 'action.type must be one of'],
  [reply({ type: 'MOVE_TO' }), 'needs target_id or target_m'],
  [reply({ type: 'MOVE_TO', target_m: [1, null] }), 'needs target_id or target_m'],
  [reply({ type: 'ROTATE_TO', yaw_deg: 'left' }), 'needs yaw_deg'],
  [reply({ type: 'EXPLORE' }, { fallback: { if_failed: 'GIVE_UP' } }), 'fallback.if_failed'],
])('refuses %j', (text, fault) => {
  expect(parseDecision(text)).toEqual({ fault: expect.stringContaining(fault) });
});

test('a nested action needs no fallback and no explanation, except as format-1 cassettes were recorded', () => {
  const bare = '{"action": {"type": "EXPLORE"}}';
  expect(parseDecision(bare).decision).toMatchObject({ action: { type: 'EXPLORE' }, fallback: { type: 'STOP' } });
  expect(parseDecision(bare, true).fault).toContain('fallback.if_failed');
  expect(parseDecision(reply({ type: 'EXPLORE' }, { explanation: ' ' }), true).fault).toContain('explanation');
});

test('a malformed correction is dropped, and the decision stands', () => {
  const good = { pos_m: [1, 2], observed_state: 'Free', confidence: 0.8 };
  const corrections = [good, null, { ...good, confidence: 80 }, { ...good, observed_state: 'lava' }];
  expect(parseDecision(reply({ type: 'STOP' }, { world_model_update: { corrections } })).decision?.corrections).toEqual(
    [{ at: { x: 1, y: 2 }, state: 'free', confidence: 0.8 }],
  );
});

test('any explanation survives any prose around the decision', () => {
  const prose = fc.string().filter((text) => !/[{<]/.test(text));
  const words = fc.string({ unit: 'grapheme', minLength: 1 }).filter((text) => text.trim() !== '');
  const property = fc.property(prose, words, prose, (before, explanation, after) => {
    const text = `${before}${reply({ type: 'EXPLORE' }, { explanation })}${after}`;
    expect(parseDecision(text).decision?.explanation).toBe(explanation.trim());
  });
  fc.assert(property, { seed: 3, numRuns: 500 });
});

test('whatever a model says gives a fault or a decision that can be carried out', () => {
  const piece = fc.constantFrom(...'{}[]",:\\\'/*\n', '<think>', '</think>', '"action"', '1e999', MOVE);
  const mangled = fc
    .tuple(fc.nat(MOVE.length), fc.nat(5), fc.array(piece, { maxLength: 3 }))
    .map(([at, cut, pieces]) => MOVE.slice(0, at) + pieces.join('') + MOVE.slice(at + cut));
  const illTyped = fc
    .record({ type: fc.constantFrom('MOVE_TO', 'ROTATE_TO'), target_m: fc.jsonValue(), yaw_deg: fc.jsonValue() })
    .map((action) => reply(action));
  const soup = fc.array(piece, { maxLength: 30 }).map((pieces) => pieces.join(''));
  const property = fc.property(fc.oneof(fc.string({ unit: 'binary' }), fc.json(), soup, mangled, illTyped), (text) => {
    const { decision, fault } = parseDecision(text);
    if (decision === undefined) return fault.length > 0;
    const { type, targetId, target, yawDeg } = decision.action;
    if (type === 'MOVE_TO') return targetId !== undefined || [target?.x, target?.y].every(Number.isFinite);
    return type !== 'ROTATE_TO' || Number.isFinite(yawDeg);
  });
  fc.assert(property, { seed: 4, numRuns: 5000 });
});

test.each(['{"a":', '{"', '[', '<think>'])('a reply of %j, 100,000 times over, is only invalid', (part) => {
  expect(parseDecision(part.repeat(100_000)).decision).toBeUndefined();
});
