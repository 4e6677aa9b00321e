// Every run option of the platform. A row gives the flag, the config key, the lane key and the key for `run()`.
import { MODEL_SCHEMES } from '@rehearse/targets';
import type { Row, Rows, RunParts } from './row.js';

/** Node fires a timer immediately if its delay is longer than this. */
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;
const NOT_SERVERS = ['reference', 'module', 'exec'];

/** Builds a warning for an option that the run's targets ignore. It is silent when their schemes are unknown. */
function unusedWhen(isUnused: (schemes: readonly string[]) => boolean, why: string): Row['warning'] {
  return ({ schemes }: RunParts) => schemes !== undefined && isUnused([...schemes]) && why;
}

const needsModel: Row['warning'] = unusedWhen(
  (schemes) => !MODEL_SCHEMES.some((model) => schemes.includes(model)),
  'has no effect, as no target is a model',
);
const needsServer: Row['warning'] = unusedWhen(
  (schemes) => schemes.every((scheme) => NOT_SERVERS.includes(scheme)),
  'has no effect, as no target is a server',
);
const needsOwnTarget: Row['warning'] = unusedWhen(
  (schemes) => schemes.length === 1 && schemes[0] === 'reference',
  'has no effect on the reference assistants',
);
const needsDevices: Row['warning'] = unusedWhen(
  (schemes) => !schemes.includes('home-assistant'),
  'has no effect, as no target has real devices',
);
const needsReplies: Row['warning'] = ({ hasReplies }: RunParts) =>
  !hasReplies && 'has no effect, as no selected case has replies in words';

export const CASES = {
  indices: {
    type: 'indices',
    flag: 'test',
    short: 't',
    storedIn: [],
    help: 'by index from 0, as -l shows them; 3-7 is a range',
  },
  groups: { type: 'names', flag: 'category', short: 'c', storedIn: [], help: 'by expected tool or category' },
  tags: { type: 'names', flag: 'tag', placeholder: 'tag', storedIn: ['lane'], help: 'by tag' },
  ids: { type: 'names', flag: 'id', placeholder: 'id', storedIn: [], help: 'by id' },
  config: {
    type: 'path',
    storedIn: ['lane'],
    isRepeated: true,
    help: 'defaults, named targets and domains (default: rehearse.config.yaml)',
  },
} as const satisfies Rows;

export const PART = {
  failed: { type: 'switch', storedIn: [], help: 'only cases that failed or had an error last time' },
  shard: { type: 'shard', storedIn: [], help: 'every nth case, for "merge" to join' },
} as const satisfies Rows;

export const TARGET = {
  target: {
    type: 'targets',
    help: 'what to test; repeat it for a side-by-side table',
    warning: ({ values }: RunParts) => values.rejudge !== undefined && 'has no effect with --rejudge',
  },
  baseUrl: { type: 'text', placeholder: 'url', help: "the model's server", warning: needsModel },
  headers: { type: 'headers', flag: 'header', help: 'an extra HTTP header; may be repeated', warning: needsServer },
  temperature: {
    type: 'number',
    min: 0,
    changesVerdict: true,
    help: 'sent only when it is given',
    warning: needsModel,
  },
  stream: { type: 'switch', help: 'stream replies, and measure the time to the first token', warning: needsModel },
  timeoutMs: {
    type: 'integer',
    flag: 'timeout',
    key: 'timeout',
    placeholder: 'ms',
    min: 1,
    max: LONGEST_TIMEOUT_MS,
    help: 'milliseconds for each request (default: 60000)',
  },
  retries: { type: 'integer', min: 0, max: 100, help: 'after a rate limit or an outage', warning: needsServer },
  concurrency: { type: 'integer', min: 1, max: 1024, default: 4, isRepeated: false, help: 'cases at once' },
  prices: { type: 'prices', help: 'per million tokens, to report the cost', warning: needsOwnTarget },
  maxCost: {
    type: 'number',
    placeholder: 'amount',
    above: 0,
    help: 'end the run at this cost',
    warning: needsOwnTarget,
  },
  maxTotalTokens: { type: 'integer', above: 0, help: 'end the run at this many tokens', warning: needsOwnTarget },
  allowRealDevices: {
    type: 'switch',
    isPermission: true,
    help: 'let a target operate real devices',
    warning: needsDevices,
  },
} as const satisfies Rows;

const needsServing: Row['warning'] = ({ values }: RunParts) =>
  !values.serve && values.appModel === undefined && 'has no effect without --serve or --app-model';

export const SERVING = {
  serve: { type: 'switch', changesVerdict: true, help: "serve each case's tools and house for the app to call" },
  servePort: {
    type: 'integer',
    placeholder: 'port',
    min: 1,
    max: 65_535,
    help: 'a fixed port, for an app that is already running',
    warning: needsServing,
  },
  serveSettleMs: {
    type: 'integer',
    flag: 'serve-settle',
    key: 'serve_settle',
    placeholder: 'ms',
    min: 0,
    max: 600_000,
    changesVerdict: true,
    help: 'how long to wait for calls after a reply (default: 500)',
    warning: needsServing,
  },
  appModel: {
    type: 'helper',
    changesVerdict: true,
    help: "answer the app's requests to its model; --record and --replay then apply to them",
  },
  appFaults: {
    type: 'path',
    changesVerdict: true,
    help: "a mock script of faults to inject into the app's model",
    warning: ({ values }: RunParts) => values.appModel === undefined && 'has no effect without --app-model',
  },
} as const satisfies Rows;

export const PLAYING = {
  repeat: { type: 'integer', min: 1, max: 1000, default: 1, changesVerdict: true, help: 'trials for each case' },
  seed: { type: 'integer', default: 0, changesVerdict: true, help: 'the seed for all random choices' },
  acceptRepairs: { type: 'switch', changesVerdict: true, help: 'let a case pass whose calls needed a repair' },
  record: { type: 'path', storedIn: [], isRepeated: false, help: 'save the replies in a cassette' },
  replay: { type: 'path', storedIn: [], help: 'answer from a cassette, offline' },
} as const satisfies Rows;

export const RESUMING = {
  rejudge: {
    type: 'path',
    placeholder: 'dir',
    storedIn: [],
    help: 'judge the transcripts in this out-dir again, with no target',
  },
  resume: { type: 'switch', storedIn: [], isRepeated: false, help: 'finish the run whose journal is in --out-dir' },
} as const satisfies Rows;

/** Given to `run()` under `options`. */
export const JUDGE = {
  judge: { type: 'helper', changesVerdict: true, help: 'a model that reads the replies too', warning: needsReplies },
} as const satisfies Rows;

export const READING = {
  trustJudge: {
    type: 'switch',
    changesVerdict: true,
    help: "let the judge also clear the offline reader's findings",
    warning: ({ values }: RunParts) => values.judge === undefined && 'has no effect without --judge',
  },
  rulings: {
    type: 'path',
    changesVerdict: true,
    help: "a person's rulings on replies, which override both readers",
    warning: needsReplies,
  },
  unclear: {
    type: 'text',
    placeholder: 'error|pass',
    choices: ['error', 'pass'],
    changesVerdict: true,
    help: 'what to do when a case depends on an unclear reading (default: error)',
    warning: needsReplies,
  },
} as const satisfies Rows;

export const FULL = {
  full: {
    type: 'switch',
    storedIn: ['lane'],
    changesVerdict: true,
    reachesDomains: true,
    help: 'speak each utterance, and test what the assistant hears',
  },
} as const satisfies Rows;

/** Given to `run()` under `speech`. */
export const SPEECH = {
  tts: { type: 'text', placeholder: 'service', help: 'text to speech, such as wyoming://HOST:PORT' },
  stt: { type: 'text', placeholder: 'service', help: 'speech to text, such as wyoming://HOST:PORT' },
  voices: { type: 'texts', flag: 'voice', changesVerdict: true, help: 'voices, separated by commas' },
  speeds: { type: 'numbers', flag: 'speed', above: 0, changesVerdict: true, help: 'speaking speeds, such as 1,1.3' },
  snr: { type: 'numbers', changesVerdict: true, help: 'signal-to-noise ratios in dB, such as 20,5' },
  saveAudio: { type: 'path', placeholder: 'dir', storedIn: [], isRepeated: false, help: 'keep each clip here' },
} as const satisfies Rows;

export const RESULTS = {
  output: { type: 'path', short: 'o', storedIn: [], help: 'write the results JSON here too' },
  outDir: {
    type: 'path',
    placeholder: 'dir',
    default: '.rehearse',
    storedIn: ['config'],
    help: 'for the journal and the reports',
  },
  reporters: {
    type: 'reporters',
    flag: 'reporter',
    storedIn: ['config'],
    help: 'also report as junit, markdown, html or github; may be repeated',
  },
  verbose: { type: 'switch', storedIn: [], help: "show every domain's tables, and not only where cases failed" },
  baseline: { type: 'path', storedIn: ['config'], help: 'fail only on a regression against these results' },
  minPassRate: {
    type: 'number',
    placeholder: 'percent',
    min: 0,
    max: 100,
    help: 'fail only below this percentage of passes, or on an unsafe action',
    warnsOfConfig: true,
    warning({ values }: RunParts) {
      const rate = Number(values.minPassRate);
      const meant = Number((rate * 100).toPrecision(12));
      return rate > 0 && rate <= 1 && `is a percentage, so ${rate} means ${rate}%; for ${meant}%, write ${meant}`;
    },
  },
} as const satisfies Rows;
