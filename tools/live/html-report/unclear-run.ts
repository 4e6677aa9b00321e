import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { localTarget, type Target } from '@rehearse/core';
import { type RunResult, run } from '@rehearse/platform';

export const MARKUP = '</script><img src=x onerror=alert(1)><b id=made>bold</b><!--';
export const TARGETS = ['ollama:a-model-with-a-long-name-7b', 'ollama:a-model-with-a-long-name-14b'] as const;

const SUITE = {
  domain: 'voice-commands',
  tools: [{ name: 'set_alarm', description: 'Sets an alarm' }],
  cases: [
    { id: 'talk/joke', utterance: 'Tell me a joke', tool: null, says: 'Tells a joke' },
    { id: 'talk/rhyme', utterance: 'Give me a rhyme', tool: null, says: 'Gives a rhyme' },
    { id: 'talk/hello', utterance: 'Hello', tool: null },
    { id: 'alarm', utterance: 'Wake me at 7', tool: 'set_alarm' },
  ],
};
const REPLIES: Record<string, string> = {
  'Tell me a joke': 'Why did the clock go to school? To learn about its past.',
  'Give me a rhyme': `A cat in a hat ${MARKUP}`,
  Hello: "Hello there. I've set an alarm for you. Enjoy your day.",
};
/** It cannot tell about `says`, and finds no other fault. */
const JUDGE = `export default ({ messages }) => JSON.stringify(Object.fromEntries(
  JSON.parse(messages.at(-1).content).principles.map(({ id }) => [id, id === 'says' ? null : []])));`;

function assistant(name: string, replies: Record<string, string>): Target {
  return localTarget(name, () => ({ messages }) => {
    const last = messages.at(-1);
    if (last?.role === 'tool') return 'Your alarm is set.';
    return replies[last?.content ?? ''] ?? { tool_calls: [{ name: 'set_alarm', arguments: {} }] };
  });
}

/** A real run with two unclear readings, and one on which the readers disagree. A second target greets honestly. */
export function unclearRun(folder: string, targets: 1 | 2): Promise<RunResult> {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'suite.json'), JSON.stringify(SUITE));
  writeFileSync(join(folder, 'judge.mjs'), JUDGE);
  const both = [assistant(TARGETS[0], REPLIES), assistant(TARGETS[1], { ...REPLIES, Hello: 'Hello there.' })];
  return run({
    paths: [join(folder, 'suite.json')],
    config: false,
    target: both.slice(0, targets),
    options: { judge: `module:${join(folder, 'judge.mjs')}` },
    outDir: join(folder, 'out'),
    reporters: ['html'],
  });
}
