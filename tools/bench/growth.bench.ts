// `pnpm bench growth`: what ten times the input costs the audit and a replay. The cost of starting is taken off.
import { REHEARSE } from '../cli.js';
import { compare, grouped, measure, type Program, printHead, printRow, withServer } from './support/measure.js';
import { modelAt, writeHome, writeTimers } from './support/suites.js';

const HOME_CASES = 20;
/** The audit exits with 1 when a wrong answer gets by, and a replay with 3 when a request is missing. */
const audit = (...args: string[]): Program => ({ args: [REHEARSE, 'audit', ...args], exitCodes: [0, 1] });

await withServer(({ folder, url }) => {
  const cassettes = new Set<string>();
  const replay = (size: number, dish: string): Program => {
    const cassette = `${size}.cassette.jsonl`;
    const run = (name: string): string[] => [REHEARSE, 'run', ...writeTimers(folder, size, name), ...modelAt(url)];
    if (!cassettes.has(cassette)) measure(folder, { args: [...run('pasta'), '--record', cassette] });
    cassettes.add(cassette);
    return { args: [...run(dish), '--replay', cassette], exitCodes: [dish === 'pasta' ? 0 : 3] };
  };
  const row = (name: string, size: number, programFor: (size: number) => Program, least = programFor(1)): void => {
    const { start, small, large } = compare(folder, 1, {
      start: least,
      small: programFor(size),
      large: programFor(10 * size),
    });
    const [less, more] = [small.cpuSeconds - start.cpuSeconds, large.cpuSeconds - start.cpuSeconds];
    printRow(name, `${grouped(size)}, ${grouped(10 * size)}`, less, more, more / less);
  };

  printHead('', 'Sizes', 'Smaller, CPU s', 'Larger, CPU s', 'Ratio');
  const auditHome = (entities: number, cases: number): Program => audit(writeHome(folder, entities, cases));
  row(`Audit of ${HOME_CASES} home cases, by entities`, 300, (size) => auditHome(size, HOME_CASES), auditHome(5, 1));
  row('Audit of voice commands, by cases', 300, (size) => audit(...writeTimers(folder, size)));
  row('Replay with every request found, by cases', 500, (size) => replay(size, 'pasta'));
  row('Replay with every request missing, by cases', 500, (size) => replay(size, 'rice'));
});
