import { createRedactor, formatProblem, type Problem, secretsIn, secretsInUrls } from '@rehearse/core';
import { printable } from '@rehearse/reporters';

/** Problems beyond this many are almost always repeats of one mistake. */
const MOST_PROBLEMS = 500;
const MOST_WARNINGS = 20;

let redact: (text: string) => string;
let warnings = 0;

/** Call before any output. It collects the secrets to mask from the environment and the arguments. */
export function startOutput(): void {
  redact = createRedactor([...secretsIn(process.env), ...process.argv.flatMap(secretsInUrls)]);
  warnings = 0;
}

/** Prints each line with secrets masked, control characters escaped and line breaks removed. */
export function printLines(lines: readonly string[], stream: NodeJS.WriteStream = process.stdout): void {
  stream.write(lines.map((line) => `${printable(redact(line)).replaceAll('\n', ' ')}\n`).join(''));
}

export function print(line: string = '', stream?: NodeJS.WriteStream): void {
  printLines([line], stream);
}

export function printProblems(
  label: string,
  problems: readonly Problem[],
  stream: NodeJS.WriteStream = process.stderr,
): void {
  for (const problem of problems.slice(0, MOST_PROBLEMS)) print(`${label}: ${formatProblem(problem)}`, stream);
  if (problems.length > MOST_PROBLEMS) print(`${label}: and ${problems.length - MOST_PROBLEMS} more`, stream);
}

export function printWarning(problem: Problem): void {
  if (++warnings <= MOST_WARNINGS) printProblems('warning', [problem]);
  else if (warnings === MOST_WARNINGS + 1)
    print('warning: there are more; "rehearse validate" lists them', process.stderr);
}

export function printCrash(error: unknown): void {
  const details = error instanceof Error ? (error.stack ?? error.message) : String(error);
  printLines(['Rehearse could not finish, so there is no verdict:', ...details.split('\n')], process.stderr);
}

/** Writes to a pipe are queued, and exiting would cut them off. */
export async function flush(): Promise<void> {
  await Promise.all(
    [process.stdout, process.stderr].map((stream) => new Promise((resolve) => stream.write('', resolve))),
  );
}
