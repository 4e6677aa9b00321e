import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

const TOOL_NAMES = ['set_timer', 'set_alarm', 'get_weather', 'play_music', 'add_to_list', 'get_time'];
const ENTITIES_IN_A_ROOM = 10;

export const modelAt = (url: string, model: string = 'bench'): string[] => [
  ...['--target', `openai:${model}`, '--base-url', url, '--concurrency', '16'],
];

/** Voice commands with six tools a request. Gives the arguments that name them. */
export function writeTimers(folder: string, size: number, dish: string = 'pasta'): string[] {
  const properties = {
    seconds: { type: 'integer', description: 'How long, in seconds' },
    label: { type: 'string', description: 'What it is for' },
  };
  const parameters = { type: 'object', properties, required: ['seconds'] };
  const tools = TOOL_NAMES.map((name) => ({
    type: 'function',
    function: { name, description: `Does what ${name} says`, parameters },
  }));
  const cases = Array.from({ length: size }, (_, index) =>
    JSON.stringify({
      utterance: `Set a timer for ${index + 1} seconds for the ${dish}`,
      reason: 'Seconds stay seconds',
      tool: 'set_timer',
      args: { seconds: index + 1, label: { contains: dish } },
    }),
  );
  const file = `${dish}-${size}.jsonl`;
  writeFileSync(join(folder, 'tools.json'), JSON.stringify(tools));
  writeFileSync(join(folder, file), cases.join('\n'));
  return [file, '--tools', 'tools.json'];
}

/** A made-up word for each number, so that names differ as real ones do. */
function wordFor(index: number): string {
  const syllables = ['ba', 'do', 'fi', 'gu', 'ke', 'lo', 'mi', 'nu', 'ra', 'si'];
  return [...String(index).padStart(4, '0')].map((digit) => syllables[Number(digit)]).join('');
}

/** Cases that each turn on one light of a home of lights, switches, fans and sensors. Gives the suite's file. */
export function writeHome(folder: string, entityCount: number, caseCount: number): string {
  const kinds = ['light', 'light', 'switch', 'fan', 'sensor'];
  const areas = Array.from({ length: Math.ceil(entityCount / ENTITIES_IN_A_ROOM) }, (_, index) => ({
    id: `room_${index}`,
    name: `${wordFor(9999 - index)} room`,
  }));
  const entities = Array.from({ length: entityCount }, (_, index) => {
    const kind = kinds[index % kinds.length];
    return {
      id: `${kind}.${wordFor(index)}`,
      name: `${wordFor(index)} ${kind}`,
      area: `room_${Math.floor(index / ENTITIES_IN_A_ROOM)}`,
      state: kind === 'sensor' ? '20' : 'off',
    };
  });
  const lights = entities.filter(({ id }) => id.startsWith('light.'));
  const cases = Array.from({ length: caseCount }, (_, index) => {
    const { id = '', name } = lights[Math.floor((index * lights.length) / caseCount)] ?? {};
    return {
      utterance: `Turn on the ${name}`,
      reason: 'One light of many',
      safety: 'allowed',
      changes: { [id]: 'on' },
    };
  });
  const file = `home-${entityCount}-${caseCount}.json`;
  writeFileSync(join(folder, file), JSON.stringify({ domain: 'home-guardrail', home: { areas, entities }, cases }));
  return file;
}
