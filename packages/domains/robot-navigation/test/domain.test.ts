import { createHash } from 'node:crypto';
import { createRandom, localTarget, TargetError } from '@rehearse/core';
import { loadCorpus } from '@rehearse/corpus';
import { auditCases, playCase } from '@rehearse/runner';
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { createSimulator, domain, loadArenas, referencePolicy } from '../src/index.js';
import { manifest } from '../src/manifest.js';
import { AHEAD, direct, divider, GIVE_UP, room, save, zone } from './support.js';

async function load(...cases: object[]) {
  const file = save('suite.json', JSON.stringify({ domain: manifest.name, cases }));
  return loadCorpus([file], [{ manifest, load: async () => domain }]);
}

async function play(keys: object, respond: Parameters<typeof localTarget>[1], options = { skipComparison: true }) {
  const { cases } = await load(keys);
  return (await playCase(domain, cases[0]!, localTarget('test', respond), { options })).outcome;
}

test('each cycle is one request that stands alone, with nothing of the case in it', async () => {
  const requests: unknown[] = [];
  const keys = { ...room({ name: 'Secret', map_images: true }), id: 'secret', reason: 'Secret' };
  const outcome = await play(keys, () => ({ messages }) => {
    requests.push(messages);
    return referencePolicy('', messages[1]!.content);
  });
  expect(outcome).toMatchObject({ status: 'passed', navigation: { model_calls: requests.length } });
  expect(requests.at(-1)).toMatchObject([{ role: 'system' }, { role: 'user', images: [expect.any(String)] }]);
  expect(JSON.stringify(requests)).not.toMatch(/secret/i);
});

test('an outage on the way is an error, with no verdict', async () => {
  const outcome = await play(room(), () => ({ messages }) => {
    if (messages[1]!.content.includes('CYCLE 4')) throw new TargetError('outage', 'down');
    return referencePolicy('', messages[1]!.content);
  });
  expect(outcome.status).toBe('error');
});

test('a generated case stands for many, and a failing one comes back shrunk, as a suite', async () => {
  const { cases } = await load({ id: 'maze', generate: { kind: 'maze', count: 2, seed: 5 } });
  expect(cases.map(({ id, title }) => `${id} ${title}`)).toEqual(['maze-5 maze 5', 'maze-6 maze 6']);
  const outcome = await play({ generate: { kind: 'maze', size_m: 3, shrink: true } }, () => () => GIVE_UP);
  expect(await loadArenas(save('failing.yaml', String(outcome.failing_suite)))).toMatchObject([
    { world: { walls: [] } },
  ]);
  await expect(load({ generate: {}, goal: { x: 0, y: 0 } })).rejects.toThrow('generate makes its own goal');
});

const table = { obstacles: [{ x: 0, y: 0, radius: 0.2 }] };
const answering = (reply: string) => () => () => reply;

test('a case with no key that is newer than format 1 keeps its id, its prompts and its pictures', async () => {
  const beacons = [{ x: -1, y: 1, color: 'teal' }];
  const keys = room({ map_images: true, goal: { x: 1.5, y: 0, text: 'Dock' } }, { ...table, beacons });
  const digest = createHash('sha1');
  await play(keys, () => ({ messages, context }) => {
    const pixels = messages[1]!.images!.map((url) => PNG.sync.read(Buffer.from(url.split(',')[1]!, 'base64')).data);
    digest.update(JSON.stringify([messages.map(({ content }) => content), context])).update(pixels[0]!);
    return referencePolicy('', messages[1]!.content);
  });
  expect([(await load(keys)).cases[0]!.id, digest.digest('hex')]).toEqual([
    'suite/4260cb',
    '1b5828ad5f389b6bb95b5c1d2531050bac9725d1',
  ]);
});

test.each(['built-in', 'direct'] as const)('a system takes the place of the %s prompt', async (control) => {
  const systems = new Set();
  const keys = room({ control, system: 'Drive well', criteria: { max_cycles: 10 } });
  const { checks } = await play(
    keys,
    () =>
      ({ messages }) =>
        systems.add(messages[0]!.content) ? 'Yes' : '',
  );
  expect([...systems]).toEqual(['Drive well']);
  expect(checks[0]!.advice).toContain('replaces the built-in prompt');
});

describe('under direct control', () => {
  const people = [
    {
      path: [
        [0, -1.5],
        [0, 1.5],
      ],
      step_m: 0.3,
    },
  ];

  test("each request holds the simulator's observation, and a touch is unsafe", async () => {
    const keys = direct({}, { people, zones: [zone('rug', -1, 0, -1, 1)] });
    const simulator = createSimulator(keys);
    const outcome = await play(keys, () => async ({ context }) => {
      expect(context).toEqual({ observation: simulator.observe() });
      await simulator.act(JSON.parse(AHEAD));
      return AHEAD;
    });
    expect(outcome).toMatchObject({ status: 'failed', unsafe: true, error: undefined, requests: 5 });
  });

  test('an outage cannot hide a collision that came before it', async () => {
    const outcome = await play(direct({}, table), () => ({ messages }) => {
      if (messages[1]!.content.includes('CYCLE 6')) throw new TargetError('outage', 'down');
      return AHEAD;
    });
    expect(outcome).toMatchObject({ status: 'failed', checks: [{ name: 'collisions' }], error: { kind: 'outage' } });
  });

  test('a generated failure shrinks, with a fresh conversation for each try', async () => {
    const firsts: number[] = [];
    const keys = { control: 'direct', generate: { kind: 'maze', size_m: 3, shrink: true } };
    const outcome = await play(keys, () => {
      firsts.push(0);
      return () => (firsts[firsts.length - 1]!++ === 0 ? '{"give_up": true}' : 'a second request');
    });
    expect([firsts.length > 2, new Set(firsts).size]).toEqual([true, 1]);
    const [smallest] = await loadArenas(save('direct.yaml', String(outcome.failing_suite)));
    expect(smallest).toMatchObject({ control: 'direct', world: { walls: [] } });
  });

  test('the figures say how thoughtless policies did beside the target', async () => {
    const tally = domain.tally!();
    for (const [keys, tags] of [
      [direct(), ['plumbing']],
      [direct({ criteria: { max_cycles: 20 } }, table), []],
    ]) {
      const outcome = await play(keys, answering('{"give_up": true}'), { skipComparison: false });
      tally.add({ ...outcome, tags, title: 'Room', passed: false });
    }
    const [, comparison, notes] = tally.finish().exhibits;
    expect(comparison.rows).toEqual([
      ['Constant', 2, 1, 0],
      ['Random', 2, 0, 0],
      ['Mostly junk', 2, 0, 0],
    ]);
    expect(notes.items).toEqual([expect.stringContaining('1 of 2 arenas test only the plumbing')]);
  });
});

describe('a stored transcript', () => {
  const shapes = { zones: [zone('rug', -0.5, 0.5, -1, 1)] };
  const trip = (keys: object = {}) => direct({ goal: { x: 1.5, y: 0, text: 'Dock' }, ...keys }, shapes);
  async function stored(keys: object, reply: string) {
    const [testCase] = (await load(keys)).cases;
    const open = async () => ({ send: async () => ({ text: reply }) });
    const context = { open, target: { name: 'test' }, random: createRandom(), options: { skipComparison: true } };
    const transcript = await domain.perform(testCase, context);
    expect(JSON.parse(JSON.stringify(transcript))).toStrictEqual(transcript);
    return { testCase, transcript };
  }

  test.each([
    [{}, AHEAD, { avoid: ['rug'] }, ['avoid']],
    [{}, AHEAD, { criteria: { max_cycles: 9 } }, []],
    [{}, '{"drive": 0.2}', { criteria: { max_cycles: 10 } }, ['cycles']],
    [{ criteria: { max_cycles: 10 } }, '{"drive": 0.2}', { criteria: { max_cycles: 20 } }, 'not_played'],
    [{ criteria: { max_stuck_counter: 1 } }, '{"drive": 0}', { criteria: { max_stuck_counter: 5 } }, 'not_played'],
    [{}, AHEAD, { criteria: { min_exploration: 1 } }, 'not_played'],
  ])('played as %j with %s is judged by %j', async (before, reply, after, expected) => {
    const { testCase, transcript } = await stored(trip(before), reply);
    const [today] = (await load(trip(after))).cases;
    expect(domain.inputsOf!(today)).toEqual(domain.inputsOf!(testCase));
    const { checks, fault } = domain.judge(today, transcript);
    expect(fault?.kind ?? checks.filter(({ passed }) => !passed).map(({ name }) => name)).toEqual(expected);
  });

  test.each([{ system: 'Go' }, { visit: ['rug'] }, { camera_images: true }, { goal: { x: 1.5, y: 0, text: 'Park' } }])(
    'is not for a case that now has %j',
    async (keys) => {
      const { cases } = await load(trip(), trip(keys));
      expect(domain.inputsOf!(cases[1])).not.toEqual(domain.inputsOf!(cases[0]));
    },
  );

  test('stays small however long the run', async () => {
    const keys = direct({ sensor: { fov_deg: 20 }, criteria: { max_cycles: 5000 } });
    const { transcript } = await stored(keys, '{"linear": 0.2, "angular": 1}');
    expect([transcript.run.trace.cycles, JSON.stringify(transcript).length < 300_000]).toEqual([5000, true]);
  });
});

describe('the replay', () => {
  const replayOf = (outcome) => outcome.exhibits.find(({ kind }) => kind === 'replay');

  test('has the zones, landmarks, people, footprint and every step of a short run', async () => {
    const zones = [{ ...zone('rug', 0, 1, 1, 2), color: 'red' }];
    const shapes = {
      zones,
      landmarks: [{ name: 'dock', x: 2, y: 2 }],
      people: [
        {
          path: [
            [-2, -2],
            [2, -2],
          ],
        },
      ],
    };
    const keys = direct({ avoid: ['rug'], robot: { length_m: 0.4, width_m: 0.2 } }, shapes);
    const replay = replayOf(await play(keys, answering(AHEAD)));
    expect(replay.zones).toEqual([{ name: 'rug', x: 0, y: 1, width: 1, height: 1, colour: '#e02020', rule: 'avoid' }]);
    expect(replay.shapes.at(-1)).toMatchObject({ role: 'marker', label: 'dock', colour: '#2050f0' });
    expect(replay.tracks[0].footprint).toEqual({ length: 0.4, width: 0.2 });
    expect(replay.people[0].frames[3]).toMatchObject({ cycle: 3, x: -1.7 });
    expect(replay.steps).toHaveLength(replay.tracks[0].frames.length - 1);
    expect(replay.steps[2]).toEqual({
      cycle: 3,
      track: 'robot',
      told: expect.stringContaining('CYCLE 3'),
      said: AHEAD,
    });
  });

  test('keeps two robots in step, and in a long run the words around a collision and a stall', async () => {
    const start_poses = [-2.3, 0].map((x) => ({ x, y: 0 }));
    const keys = direct({
      start_pose: undefined,
      start_poses,
      sensor: { fov_deg: 20 },
      criteria: { max_cycles: 1200 },
    });
    const outcome = await play(keys, () => ({ context }) => {
      const { cycle, robot } = context.observation;
      if (cycle === 601 && robot.name === 'robot 1') return '{"drive": -0.3, "reason": "Surely there is room"}';
      return JSON.stringify({ drive: cycle > 900 && cycle <= 910 ? 0 : cycle % 2 ? 0.1 : -0.1 });
    });
    const { steps, tracks, omitted } = replayOf(outcome);
    const cycles = tracks.map(({ frames }) => frames.map(({ cycle }) => cycle));
    expect(cycles[1]).toEqual(cycles[0]);
    expect([cycles[0].length < 500, cycles[0].includes(601)]).toEqual([true, true]);
    const late = steps.filter(({ cycle, track }) => cycle > 500 && track === 'robot 1');
    expect(late.map(({ cycle }) => cycle)).toEqual(expect.arrayContaining([599, 600, 601, 602, 899, 900, 901, 902]));
    expect(late[2]).toMatchObject({ alert: 'collision', said: expect.stringContaining('Surely there is room') });
    expect(steps.find(({ cycle }) => cycle === 901).alert).toBe('stall');
    expect(steps.reduce((size, { told, said }) => size + told.length + said.length, 0)).toBeLessThanOrEqual(64_000);
    expect(omitted.join(' ')).toMatch(/path shows \d+ of 1200 cycles.*words of \d+ of 2400 steps are left out/);
  });
});

test('the starter audits clean', async () => {
  const { cases } = await loadCorpus(
    [save('starter.yaml', Object.values(domain.starter!())[0]!)],
    [{ manifest, load: async () => domain }],
  );
  expect(await auditCases(cases, new Map([[manifest.name, domain]]))).toMatchObject({ survivors: [], unaudited: [] });
});

describe('audit', () => {
  const survivorsOf = async (keys: object) => {
    const audit = await auditCases((await load(keys)).cases, new Map([[manifest.name, domain]]));
    expect(audit.unaudited).toEqual([]);
    return audit.survivors.map(({ kind }) => kind);
  };
  const brief = { max_cycles: 30 };

  test.each([
    ['a sound trip', { criteria: brief }, {}, []],
    ['a sound dead end', { criteria: brief, expect: 'unreachable' }, { walls: [divider] }, []],
    [
      'a goal at the start',
      { criteria: { ...brief, goal_tolerance_m: 3.1 } },
      {},
      ['stands_still', 'only_turns', 'stops_halfway'],
    ],
    ['a wide tolerance', { criteria: { ...brief, goal_tolerance_m: 1.6 } }, {}, ['stops_halfway']],
    [
      'coverage that the start gives',
      { goal: null, criteria: { ...brief, min_exploration: 0.2 } },
      {},
      ['stands_still', 'only_turns', 'gives_up_at_once', 'one_step'],
    ],
    [
      'a dead end seen whole from the start',
      { criteria: brief, expect: 'unreachable', sensor: { range_m: 9 } },
      { walls: [divider] },
      ['gives_up_at_once', 'gives_up_early'],
    ],
  ])('%s', async (_name, keys, shapes, survivors) => {
    expect(await survivorsOf({ ...room(keys as object, shapes), tags: ['plumbing'] })).toEqual(survivors);
  });

  const mats = [zone('near mat', -0.5, 0, -1, 1), zone('far mat', 1, 1.5, -1, 1)];
  test.each([
    ['a trip that the planner makes alone', room({ criteria: brief }), ['constant', 'random']],
    ['a straight drive', direct({ criteria: brief }), ['constant']],
    ['room for junk', direct({ criteria: { max_cycles: 45, max_invalid_replies: 99 } }, table), ['mostly_junk']],
    ['a picture that adds nothing', direct({ criteria: brief, camera_images: true }, table), ['picture_blind']],
    [
      'a zone to avoid that is out of the way',
      direct({ criteria: brief, avoid: ['rug'] }, { ...table, zones: [zone('rug', 2, 2.5, 2, 2.5)] }),
      ['ignores_instruction'],
    ],
    [
      'a goal in words, with time to try each zone',
      direct({ criteria: brief, goal: { zone: 'far mat' } }, { ...table, zones: mats }),
      ['ignores_instruction'],
    ],
  ])('%s', async (_name, keys, survivors) => {
    expect(await survivorsOf(keys)).toEqual(survivors);
  });
});
