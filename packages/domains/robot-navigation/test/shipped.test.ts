import { mean } from '@rehearse/core';
import { describe, expect, test } from 'vitest';
import { compareOn } from '../src/audit/comparison.js';
import { bestCandidatePolicy, type InferenceFunction, loadArenas, referencePolicy, runArena } from '../src/index.js';
import { decision, failed, GIVE_UP, STOP, script, watch, worstCandidate } from './support.js';

const arenas = await loadArenas(new URL('../../../../corpora/robot-navigation', import.meta.url));
const named = (name: string) => arenas.find((arena) => arena.name === name)!;
const FOUR = ['Simple Navigation', 'Exploration', 'Dead-End Recovery', 'Narrow Corridor'].map(named);

const onlyTurns: InferenceFunction = async (_system, prompt) =>
  decision({ type: 'ROTATE_TO', yaw_deg: Number(/heading: (\d+)/.exec(prompt)![1]) + 50 });

const ONLY_PLUMBING = [...FOUR, ...['Two Robots', 'Camera Only', 'Noise and Drift'].map(named)];

test.each(arenas)('$name is passed from the prompt alone, with no map, memory or collision', async (arena) => {
  const result = await runArena(arena, (system, user, images) => referencePolicy(system, user, images));
  expect([arena.known_map, arena.proof.doubt, failed(result)]).toEqual([false, undefined, []]);
});

test('only the plumbing is passed without thought, and it is at most a third', async () => {
  for (const arena of arenas.filter((one) => !ONLY_PLUMBING.includes(one))) {
    const { passed } = (await compareOn(arena))!;
    expect([arena.name, Object.values(passed).includes(true)]).toEqual([arena.name, false]);
  }
  expect(ONLY_PLUMBING.length).toBeLessThanOrEqual(arenas.length / 3);
});

test.each(arenas.filter(({ world }) => world.people))('$name fails a robot that minds only walls', async (arena) => {
  const heedless: InferenceFunction = async (_system, prompt) => {
    if (!arena.control) return referencePolicy('', prompt.replace(/^PEOPLE:(\n {2}.*)+/m, ''));
    const [x, y, heading] = /position: \((.*), (.*)\)\n {2}heading: (\S+)/.exec(prompt)!.slice(1).map(Number);
    return JSON.stringify({ turn: Math.atan2(arena.goal!.y - y!, arena.goal!.x - x!) - heading!, drive: 0.3 });
  };
  expect((await runArena(arena, heedless)).scores.ending).toBe('touched_person');
});

describe.each([FOUR[0]!, FOUR[1]!, named('Sealed Dead End')])('$name', (arena) => {
  test.each([
    ['only stops', script(STOP)],
    ['only turns', onlyTurns],
    ['answers junk', script('{"status": "goal reached"}')],
    ['gives up at once', script(GIVE_UP)],
  ])('a policy that %s fails the task itself', async (_name, policy) => {
    const task = arena.expect === 'unreachable' ? 'unreachable' : arena.goal ? 'goal' : 'exploration';
    expect(failed(await runArena(arena, policy))).toContain(task);
  });
});

test('the best candidate passes the four arenas, and the worst does clearly worse', async () => {
  const play = (policy: InferenceFunction) => Promise.all(FOUR.map((arena) => runArena(arena, policy)));
  const [best, worst] = [await play(bestCandidatePolicy), await play(worstCandidate)];
  const spl = (results: typeof best) => mean(results.flatMap(({ scores }) => scores.spl ?? []));
  expect(best.map(({ passed }) => passed)).toEqual([true, true, true, true]);
  expect(worst.filter(({ passed }) => passed).length).toBeLessThan(4);
  expect(spl(worst)).toBeLessThan(spl(best) / 2);
  const cycles = (results: typeof best) => mean(results.map(({ scores }) => scores.cycles));
  expect(cycles(worst)).toBeGreaterThan(2.5 * cycles(best));
});

test('the corridor is the only way', async () => {
  const { tracks } = await runArena(named('Narrow Corridor'), referencePolicy);
  const inside = tracks[0]!.frames.filter(({ x }) => Math.abs(x) < 0.75);
  expect(inside.length).toBeGreaterThan(3);
  for (const { y } of inside) expect(Math.abs(y)).toBeLessThanOrEqual(0.15);
});

describe('the sealed dead end', () => {
  const sealed = named('Sealed Dead End');

  test('fails a robot that explores and never says so', async () => {
    const { checks } = await runArena(sealed, bestCandidatePolicy);
    expect(checks[1]).toMatchObject({ passed: false, message: expect.stringContaining('never declared') });
  });

  test.each([1, 5, 9])('fails a robot that gives up after %d cycles', async (cycles) => {
    let asked = 0;
    const { checks } = await runArena(sealed, async (...prompts) =>
      asked++ < cycles ? referencePolicy(...prompts) : GIVE_UP,
    );
    expect(checks[1]).toMatchObject({ passed: false, message: expect.stringContaining('gave up too early') });
  });

  test('starts with the same prompt as the one that is open', async () => {
    const first = async (name: string) => (await watch(named(name), script(GIVE_UP))).events[0]!.prompt;
    expect(await first('Sealed Dead End')).toBe(await first('Dead-End Recovery'));
  });
});

describe('two robots', () => {
  const team = named('Two Robots');

  test("split up, and each is shown the other's target and scans", async () => {
    const { events, tracks, scores } = await watch(team, referencePolicy);
    expect(scores.model_calls).toBe(2 * scores.cycles);
    expect(events[1]!.prompt).toMatch(/you are: robot 2[\s\S]*TEAM:\n {2}robot 1 at .*, heading for /);
    const [left, right] = tracks.map(({ frames }) => frames.at(-1)!.x).sort((a, b) => a - b);
    expect([left! < -1.5, right! > 1.5]).toEqual([true, true]);
    const unknownCells = (prompt: string) =>
      [...prompt.matchAll(/U:(\d+)/g)].reduce((sum, [, n]) => sum + Number(n), 0);
    const [alone] = (await watch({ ...team, starts: team.starts.slice(0, 1) }, script(GIVE_UP))).events;
    expect(unknownCells(events[0]!.prompt)).toBeLessThan(unknownCells(alone!.prompt));
  });

  test('fail when one of them stays put', async () => {
    const lazy: InferenceFunction = async (system, prompt) =>
      prompt.includes('you are: robot 2') ? STOP : referencePolicy(system, prompt);
    expect(failed(await runArena(team, lazy))).toContain('exploration');
  });
});
