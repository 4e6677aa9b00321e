import { parseArgs } from 'node:util';

/** The commands that write into an out-dir. The others write only where `-o` says. */
const RUNNING = ['run', 'score', 'firmware check'];
const REPORTING = ['merge', 'report', 'compare', 'audit'];

/**
 * Removes the reports that a failed command would have replaced, so that an old passing report is not mistaken for its
 * result. The arguments are parsed leniently, because they may be what caused the failure.
 */
export async function removeStaleReports(args: string[], startedAt: number): Promise<void> {
  const isRun = RUNNING.some((name) => `${args.join(' ')} `.startsWith(`${name} `));
  if (!isRun && !REPORTING.includes(args[0] ?? '')) return;
  const text = { type: 'string', multiple: true } as const;
  const { values, positionals } = parseArgs({
    args,
    strict: false,
    options: { output: { ...text, short: 'o' }, 'out-dir': text, reporter: text, config: text, baseline: text },
  });
  if (values.list || values.l) return;
  const { output, 'out-dir': outDir, reporter, config, baseline, ...others } = values;
  const texts = (value: unknown): string[] => [value].flat().filter((item) => typeof item === 'string');
  const { clearReports } = await import('@rehearse/platform');
  await clearReports({
    outputs: isRun ? undefined : texts(output),
    output: texts(output).at(-1),
    outDir: texts(outDir).at(-1),
    reporters: texts(reporter).flatMap((names) => names.split(',')),
    config: isRun || args[0] === 'merge' ? texts(config).at(-1) : false,
    baseline: texts(baseline).at(-1),
    // Any other argument may be an input, such as a baseline after a misspelt flag.
    paths: [...positionals, ...Object.values(others).flatMap(texts)],
    writtenBefore: startedAt,
  });
}
