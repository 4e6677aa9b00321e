import { type DomainManifest, InputError } from '@rehearse/core';
import { GROUP_TITLES, type OptionGroup, type Row, type Rows, type RunOption } from './row.js';
import { CASES, FULL, JUDGE, PART, PLAYING, READING, RESULTS, RESUMING, SERVING, SPEECH, TARGET } from './table.js';

const DOMAIN_TYPES = ['switch', 'text', 'path', 'helper', 'number', 'integer', 'texts', 'numbers'];
/** Names used by commands and config files, which a domain's option may not take. */
const RESERVED =
  /^(help|version|list|watch|quiet|strict|suites|targets|domains|defaults|options|name|requires|stack|queue)$/;

function optionOf(name: string, row: Row, group: OptionGroup, within?: RunOption['within']): RunOption {
  const joined = (separator: string): string => name.replace(/[A-Z]/g, (letter) => separator + letter.toLowerCase());
  return {
    flag: joined('-'),
    key: joined('_'),
    storedIn: row.isPermission ? [] : ['config', 'lane'],
    isRepeated: !['cases', 'part', 'results'].includes(group),
    ...row,
    name,
    group,
    within,
  };
}

function optionsOf(rows: Rows, group: OptionGroup, within?: RunOption['within']): RunOption[] {
  return Object.entries(rows).map(([name, row]) => optionOf(name, row, group, within));
}

const PLATFORM_OPTIONS: readonly RunOption[] = [
  ...optionsOf(CASES, 'cases'),
  ...optionsOf(PART, 'part'),
  ...optionsOf(TARGET, 'target'),
  ...optionsOf(SERVING, 'serving'),
  ...optionsOf({ ...PLAYING, ...RESUMING }, 'playing'),
  ...optionsOf(JUDGE, 'reading', 'options'),
  ...optionsOf(READING, 'reading'),
  ...optionsOf(FULL, 'speech'),
  ...optionsOf(SPEECH, 'speech', 'speech'),
  ...optionsOf(RESULTS, 'results'),
];

/** The platform's options and those of the domains. Domains may share a row by giving it the same name and type. */
export function tableOf(manifests: readonly DomainManifest[]): RunOption[] {
  const table = [...PLATFORM_OPTIONS];
  for (const { name: domain, options = {} } of manifests) {
    for (const [name, { stage = 'playing', ...row }] of Object.entries(options)) {
      const refuse = (why: string, remedy: string): InputError =>
        new InputError({ message: `the option "${name}" of the domain ${domain} ${why}`, remedy });
      if (!/^(?!no[A-Z])[a-z][a-zA-Z\d]*$/.test(name))
        throw refuse('has an unfit name', 'write it like maxWords, and do not begin it with "no"');
      if (!DOMAIN_TYPES.includes(row.type)) throw refuse('has no known type', `use one of: ${DOMAIN_TYPES.join(', ')}`);
      if (!(stage in GROUP_TITLES)) throw refuse('has no known stage', 'use loading, playing or scoring');

      const option = optionOf(name, { changesVerdict: true, ...row }, stage, 'options');
      const at = table.findIndex((other) => other.name === name || other.flag === option.flag);
      const other = table[at];
      if (other?.domains && other.type === row.type) table[at] = { ...other, domains: [...other.domains, domain] };
      else if (other !== undefined || RESERVED.test(name)) throw refuse('is taken', 'give it another name');
      else table.push({ ...option, domains: [domain] });
    }
  }
  const groups = Object.keys(GROUP_TITLES);
  return table.sort((left, right) => groups.indexOf(left.group) - groups.indexOf(right.group));
}
