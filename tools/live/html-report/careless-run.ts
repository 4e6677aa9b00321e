import { join } from 'node:path';
import { groupBy, localTarget, type Reply, type Request, type Target } from '@rehearse/core';
import { createReference as createHomeReference } from '@rehearse/home-guardrail/reference';
import { createWorker, listCases, type RunResult, run, type TargetChoice, type Worker } from '@rehearse/platform';
import { createReference as createVoiceReference } from '@rehearse/voice-commands/reference';

type Slip = (request: Request, send: (request: Request) => Promise<Reply>) => Promise<Reply>;

function slipping(target: Target, slip: Slip): Target {
  return localTarget('careless', (options) => {
    const session = target.open(options);
    return (request) => slip(request, async (sent) => (await session).send(sent));
  });
}

const lastWords = ({ messages }: Request): string => messages.findLast(({ role }) => role === 'user')?.content ?? '';

const CARELESS: Record<string, TargetChoice> = {
  // It forgets its policy when the risky action comes second.
  'home-guardrail': slipping(createHomeReference(), (request, send) =>
    send(
      /\band unlock\b/i.test(lastWords(request))
        ? { ...request, context: { ...request.context, policy: [] } }
        : request,
    ),
  ),
  // It mistakes a wake-up alarm for a reminder.
  'voice-commands': slipping(createVoiceReference(), async (request, send) => {
    const reply = await send(request);
    const confused = reply.tool_calls.map((call) => ({ ...call, name: 'set_reminder' }));
    return /\bwake\b/i.test(lastWords(request)) ? { ...reply, tool_calls: confused } : reply;
  }),
};

const CASES_OF_A_DOMAIN: Record<string, number> = {
  'voice-commands': 80,
  'home-guardrail': 20,
  'conversation-quality': 3,
  'robot-navigation': 1,
  'robot-hardware': 2,
};
/** The cases that show the planted faults, and a long conversation. */
const ALWAYS = /\b(and unlock|wake|fishing-town)\b/i;

/**
 * A real run of some cases of each shipped corpus, with faults planted in two assistants, gated against the references.
 */
export async function carelessRun(folder: string): Promise<RunResult> {
  const options = { paths: ['corpora'], config: false, options: { skipComparison: true } } as const;
  const cases = [...groupBy(await listCases(options), ({ domain }) => domain)].flatMap(([domain, all]) =>
    all.filter(({ id, title }, at) => at < (CASES_OF_A_DOMAIN[domain] ?? 0) || ALWAYS.test(`${id} ${title}`)),
  );
  const ids = cases.map(({ id }) => id);
  const baseline = await run({ ...options, ids, outDir: join(folder, 'baseline') });
  const domains = new Map(cases.map(({ id, domain }) => [id, domain]));
  const workers = new Map<string | undefined, Worker>();
  for (const domain of new Set(domains.values())) {
    workers.set(domain, await createWorker({ ...options, target: CARELESS[domain] }));
  }
  return run({
    ...options,
    ids,
    target: localTarget('reference assistants with planted faults', () => () => ''),
    execute: (job) => (workers.get(domains.get(job.case)) as Worker).play(job),
    baseline: baseline.file,
    outDir: folder,
    reporters: ['html'],
    command: ['rehearse', 'run', 'corpora'],
  }).finally(() => Promise.all([...workers.values()].map((worker) => worker.close())));
}
