import { once } from 'node:events';
import type { Verdict } from '@rehearse/core';
import type { RunOption } from '@rehearse/platform/options';
import type { Command } from 'commander';
import { addFlags, optionsOf } from '../flags.js';
import { interruptSignal } from '../interrupt.js';
import { print, printLines } from '../output.js';
import { port } from '../parse-values.js';

const NOTES = `
The run is judged again with the suites, options and gates that it had, and no target is called.
Rulings go to --rulings, or else to the run's or the config's file, or else to rulings.yaml.`;

export function addReviewCommand(program: Command, table: readonly RunOption[]): void {
  const command = program
    .command('review')
    .description("rule on a run's unclear readings in the browser, and see the verdict judged again")
    .argument('[run]', "the run's out-dir or its results file (default: --out-dir)")
    .option('--port <port>', 'on 127.0.0.1 (default: any free one)', port);
  addFlags(command, table, {
    groups: ['loading', 'scoring', 'reading'],
    names: ['config', 'baseUrl', 'headers', 'timeoutMs', 'outDir', 'baseline', 'minPassRate'],
  })
    .addHelpText('after', NOTES)
    .action(async (results: string | undefined, flags: { port?: number }) => {
      const { review } = await import('@rehearse/platform');
      const onVerdict = ({ message }: Verdict): void => print(message);
      const signal = interruptSignal();
      const stopped = once(signal, 'abort');
      const served = await review({ ...optionsOf(command), results, port: flags.port, onVerdict, signal });
      onVerdict(served.verdict);
      printLines([
        `Review the run at ${served.url}`,
        `Each ruling is written to ${served.rulings}. Ctrl-C ends the review.`,
      ]);
      await stopped;
      await served.close();
      print(`To use the rulings, add --rulings ${served.rulings} to a run, or name the file in the config.`);
    });
}
