import {
  type Exhibit,
  type JsonObject,
  type Rate,
  type Row,
  rateOf,
  type Tally,
  type TallyResult,
} from '@rehearse/core';
import { JarvisResults } from '../jarvis/results.js';
import { ADVICE, type FailureClass } from '../judge/failures.js';
import { CaseLists, type Count, Counts, NO_CALL } from './counts.js';
import { Routing } from './routing.js';

export function tally(): Tally {
  const commands = new Counts();
  const categories = new Counts();
  const layers = new Counts();
  const routing = new Routing();
  const failures = new CaseLists();
  const jarvis = new JarvisResults();

  const add = (row: Row): void => {
    const expected = (row.expected_commands as string[] | undefined) ?? [String(row.expected_command ?? NO_CALL)];
    for (const command of new Set(expected)) commands.add(command, row);
    if (typeof row.category === 'string') categories.add(row.category, row);
    if (typeof row.layer === 'string') layers.add(row.layer, row);
    if (row.status === 'failed' && typeof row.failure_class === 'string') failures.add(row.failure_class, row.index);
    if (row.status === 'passed' || row.status === 'failed') routing.add(row);
    if (row.compat === 'jarvis') jarvis.add(row);
  };

  const finish = (): TallyResult => {
    const classes = failures.counts().sort(([a, left], [b, right]) => right - left || a.localeCompare(b, 'en'));
    const advised = classes.map(([name, count]) => ({ name, count, advice: ADVICE[name as FailureClass] }));
    const analysis: JsonObject = {
      command_success_rates: commands.toJson(),
      confusion_matrix: routing.confusions(' -> '),
      precision_recall: routing.toJson(),
      failure_classes: Object.fromEntries(advised.map(({ name, ...rest }) => [name, rest])),
      category_success_rates: categories.toJson(),
      layer_success_rates: layers.toJson(),
    };
    const failureRows = advised.map(({ name, count, advice }) => [name.replaceAll('_', ' '), count, advice]);
    const exhibits: Exhibit[] = [
      commandTable(commands, routing),
      rateTable('Category', categories),
      rateTable('Answering layer', layers),
      {
        kind: 'table',
        title: 'Failures by class',
        columns: ['Class', 'Cases', 'What usually mends it'],
        rows: failureRows,
        cases: advised.map(({ name }) => failures.of(name)),
      },
      ...routing.exhibits(),
    ];
    const shown = exhibits.filter((exhibit) => exhibit.kind !== 'table' || exhibit.rows.length > 0);
    return jarvis.extend({ analysis, exhibits: shown }, commands, routing);
  };
  return { add, finish };
}

function commandTable(commands: Counts, routing: Routing): Exhibit {
  const entries = commands.worstFirst();
  return {
    kind: 'table',
    title: 'Commands',
    columns: ['Command', 'Passed', 'Precision', 'Recall'],
    rows: entries.map(([name, count]) => [name, passRate(count), routing.precision(name), routing.recall(name)]),
    cases: entries.map(([name]) => commands.cases.of(name)),
    alerts: entries.flatMap(([, { passed, total }], index) => (passed < total ? index : [])),
  };
}

function rateTable(label: string, counts: Counts): Exhibit {
  const entries = counts.worstFirst();
  const rows = entries.map(([name, count]) => [name, passRate(count)]);
  const cases = entries.map(([name]) => counts.cases.of(name));
  return { kind: 'table', title: `By ${label.toLowerCase()}`, columns: [label, 'Passed'], rows, cases };
}

function passRate({ passed, total }: Count): Rate {
  return rateOf(passed, total);
}
