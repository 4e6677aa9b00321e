// pnpm bench arenas [COUNT [FIRST_SEED]]
import { availableParallelism } from 'node:os';
import { mean } from '@rehearse/core';
import { type InferenceFunction, type SweepResult, sweepArenas } from '@rehearse/robot-navigation';

const [count = 1000, seed = 1_000_000] = process.argv.slice(2).map(Number);

const worstCandidate: InferenceFunction = async (_system: string, prompt: string): Promise<string> => {
  const target_id = [...prompt.matchAll(/^ {2}(\w+) \[\w+\] /gm)].at(-1)?.[1];
  return JSON.stringify({ action: target_id ? 'MOVE_TO' : 'STOP', target_id });
};

function report(name: string, { runs, passed, pass_rate, collisions, mean_spl }: SweepResult): void {
  const cycles = mean(runs.map(({ scores }) => scores.cycles)).toFixed(0);
  const rate = `${pass_rate.percent}%, 95% interval ${pass_rate.low} to ${pass_rate.high}`;
  console.log(
    `${name}: ${passed} of ${runs.length} passed (${rate}), ` +
      `${collisions} collisions, mean SPL ${mean_spl}, mean ${cycles} cycles`,
  );
}

const started = performance.now();
const before = process.cpuUsage();
const sweep = await sweepArenas({ count, seed, shrink: 0 });
const { user, system } = process.cpuUsage(before);
const wall = (performance.now() - started) / 1000;

report('reference', sweep);
for (const run of sweep.runs.filter(({ passed }) => !passed).slice(0, 10))
  console.log(`  ${run.name}: ${run.failures[0]}`);
console.log(
  `${wall.toFixed(1)} s on ${availableParallelism()} threads, ${((user + system) / 1e6).toFixed(1)} s of CPU`,
);
report('worst candidate', await sweepArenas({ count: Math.ceil(count / 25), seed, policy: worstCandidate, shrink: 0 }));
if (sweep.passed < 0.95 * count || sweep.collisions > 0) process.exitCode = 1;
