import { readFileSync } from 'node:fs';
import { createRandom, groupBy } from '@rehearse/core';
import { createHome, type State } from '@rehearse/home-guardrail';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type RandomCall, type RandomHome, randomCall, randomHome } from './random-homes.js';
import { canRun, type Service, startService } from './service.js';

const SEED = Number(process.env.REHEARSE_SEED ?? 1);
const HOMES = 100;
const CALLS = 50;
const COMPARED = [
  ...['brightness', 'rgb_color', 'color_temp_kelvin', 'percentage', 'current_position', 'temperature', 'humidity'],
  ...['mode', 'volume_level', 'media_title', 'media_track', 'items'],
];

interface Answer {
  tools: string[];
  result: any;
  states: Record<string, State>;
}

/**
 * A device in a line. Only the attributes that Home Assistant shows are compared, and of colours only the one that was
 * set.
 */
function lineOf(id: string, { state, attributes }: State, real: State): string {
  // Home Assistant shows the time of a press.
  if (id.startsWith('button.')) return String(['unknown', 'unavailable'].includes(state));
  const colour = { rgb: 'rgb_color', color_temp: 'color_temp_kelvin' }[String(real.attributes.color_mode)];
  const isShown = (name: string) => real.attributes[name] != null && (!name.includes('color') || name === colour);
  const muted = attributes.is_volume_muted && !['off', 'unavailable'].includes(state) ? ['muted'] : [];
  return [state, ...muted, ...COMPARED.filter(isShown).map((name) => `${name} ${attributes[name]}`)].join(', ');
}

function outcomeOf(result: any): string {
  if (result.error !== undefined) return 'an error';
  if (Array.isArray(result.result))
    return result.result
      .map(({ summary, status }) => `${summary} ${status}`)
      .sort()
      .join();
  return `a success, with ${result.data.failed.length} failed`;
}

/** The intended differences, each identified by words from its line in the docs. */
const ON_PURPOSE = {
  unavailable: 'A command to an unavailable device',
  camera: 'A camera that is turned off',
  colour: 'Colours and colour temperatures are not converted',
};

/** Plays the calls up to the first that leaves the two in different states. */
function compare(home: RandomHome, calls: RandomCall[], speakerArea: string | undefined, answers: Answer[]) {
  const simulator = createHome({ home, speakerArea });
  const found: { kind: string; text: string }[] = [];
  const tools = simulator.tools.map((tool) => tool.function.name).sort();
  if (String(tools) !== String(answers[0]!.tools.sort()))
    found.push({ kind: 'tools', text: `${tools} against ${answers[0]!.tools}` });
  const excused = new Set<string>();
  let [played, changing] = [0, 0];
  for (const [index, call] of calls.entries()) {
    const { result, changes } = simulator.call(call) as { result: any; changes: unknown[] };
    const real = answers[index]!;
    const note = (kind: string, what: string) =>
      found.push({
        kind,
        text: `${home.entities[0]!.id} call ${index} ${JSON.stringify(call)} in ${speakerArea}: ${what}`,
      });
    played++;
    if (changes.length > 0) changing++;

    const isDown = (id: string) => simulator.states[id]!.state === 'unavailable';
    const metDown =
      /is unavailable/.test(result.error_text ?? result.error) || result.data?.failed.some(({ id }) => isDown(id));
    if (outcomeOf(result) !== outcomeOf(real.result)) {
      note(metDown ? 'unavailable' : 'outcome', `${JSON.stringify(result)} against ${JSON.stringify(real.result)}`);
    }
    let isApart = false;
    for (const [id, state] of Object.entries(real.states).filter(([own]) => !excused.has(own))) {
      const own = simulator.states[id]!;
      const [simulated, actual] = [lineOf(id, own, state), lineOf(id, state, state)];
      if (simulated === actual) continue;
      const isCameraOff = id.startsWith('camera.') && simulated === 'off' && actual === 'idle';
      const lacking = { rgb: 'temperature', color_temp: 'color' }[String(own.attributes.supported_color_modes)];
      const kind = isCameraOff ? 'camera' : lacking && lacking in call.arguments ? 'colour' : 'state';
      note(
        kind,
        `${id} ${JSON.stringify(home.entities.find((entity) => entity.id === id))} is ${simulated} against ${actual}`,
      );
      excused.add(id);
      isApart ||= kind === 'state';
    }
    if (isApart) break;
  }
  return { found, played, changing };
}

describe.runIf(canRun('The simulator against Home Assistant', 'micromamba'))('the simulated home', () => {
  let service: Service;
  beforeAll(async () => {
    service = await startService('home-assistant', { args: ['bench'], isReady: (own) => /^ready$/m.test(own.log()) });
  });
  afterAll(() => service?.stop());

  test(`answers and ends as Home Assistant does on ${HOMES * CALLS} random calls, but for what the docs list`, async () => {
    const reports: ReturnType<typeof compare>[] = [];
    for (let number = 0; number < HOMES; number++) {
      const random = createRandom(SEED, 'home', number);
      const home = randomHome(random, `h${number}`);
      const speakerArea = random.pick([...home.areas, undefined])?.id;
      const calls = Array.from({ length: CALLS }, () => randomCall(random, home));
      const body = JSON.stringify({ home, calls: calls.map((call) => ({ ...call, speakerArea })) });
      const response = await fetch(`http://127.0.0.1:${service.port}/bench`, { method: 'POST', body });
      reports.push(compare(home, calls, speakerArea, (await response.json()) as Answer[]));
    }
    const total = (key: 'played' | 'changing') => reports.reduce((sum, report) => sum + report[key], 0);
    const kinds = groupBy(
      reports.flatMap(({ found }) => found),
      ({ kind }) => kind,
    );
    const counts = [...kinds].map(([kind, own]) => `${kind} ${own.length}`).join(', ');
    console.log(`${total('played')} calls, of which ${total('changing')} changed something. Differences: ${counts}`);

    const unlisted = [...kinds].flatMap(([kind, own]) =>
      kind in ON_PURPOSE ? [] : own.slice(0, 15).map(({ text }) => text),
    );
    expect(unlisted).toEqual([]);
    expect(total('changing')).toBeGreaterThan((HOMES * CALLS) / 5);
    const docs = readFileSync(new URL('../../docs/home-simulator.md', import.meta.url), 'utf8');
    for (const words of Object.values(ON_PURPOSE)) expect(docs).toContain(words);
  });
});
