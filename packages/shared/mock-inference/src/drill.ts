import { InputError, messageOf, truncate, withTimeout } from '@rehearse/core';
import { createMockModel, type MockModel } from './model.js';
import type { Fault, FaultKind, MockRequest } from './script.js';
import { type MockServer, startMockServer } from './server.js';

/** Each provider doubles the number of rounds. */
const MOST_PROVIDERS = 8;

export interface DrillRound {
  /** The providers that are down, and how. */
  down: string[];
  fault?: FaultKind;
  /** The providers that the app called, in order. Retries count once. */
  called: string[];
  /** What the app returned, or the message that it threw. */
  message: string;
  problems: string[];
}

export interface DrillOptions {
  /** The order in which the app should try its providers. */
  order: string[];
  /** Sends one message through a fresh instance of the app, and returns what its user would be shown. */
  ask(mock: Pick<MockServer, 'url' | 'env'>): unknown;
  /** What the app returns or throws when every provider is down. By default, "All providers failed". */
  finalMessage?: string | RegExp;
  /** Whether the final message must name every provider. */
  namesEveryProvider?: boolean;
  /** The ways of being down, each tried in every combination. By default, a 503. */
  faults?: Omit<Fault, 'when' | 'rate' | 'times'>[];
  /** For an app whose addresses are fixed: the model behind your msw handlers. The drill replaces its script. */
  model?: MockModel;
  port?: number;
  /** For each round. By default, 30 seconds. */
  timeoutMs?: number;
}

/** Simulates every combination of provider outages. Rejects with each round that the app handled wrongly. */
export async function runFailoverDrill(options: DrillOptions): Promise<DrillRound[]> {
  const { order, faults = [{ kind: 'server_error', status: 503 }], model = createMockModel() } = options;
  if (
    order.length === 0 ||
    order.length > MOST_PROVIDERS ||
    new Set(order).size < order.length ||
    faults.length === 0
  ) {
    throw new InputError(
      `a drill needs from 1 to ${MOST_PROVIDERS} different providers in "order", and at least one fault`,
    );
  }
  const outages = Array.from({ length: 2 ** order.length - 1 }, (_, index) =>
    order.filter((_name, place) => ((index + 1) >> place) & 1),
  );
  const server = await startMockServer(model, { port: options.port });
  const rounds: DrillRound[] = [];
  try {
    rounds.push(await playRound(options, model, server, []));
    for (const fault of faults)
      for (const down of outages) rounds.push(await playRound(options, model, server, down, fault));
  } finally {
    await server.close();
  }
  const failed = rounds.filter((round) => round.problems.length > 0);
  if (failed.length === 0) return rounds;
  const lines = failed.map(
    ({ down, fault, problems }) =>
      `- with ${down.length > 0 ? `${down.join(', ')} down (${fault})` : 'every provider up'}: ${problems.join('; ')}`,
  );
  throw new Error([`The failover drill failed in ${failed.length} of ${rounds.length} rounds:`, ...lines].join('\n'));
}

function replyFrom(provider: string): string {
  return `This is the drill reply from ${provider}.`;
}

async function playRound(
  options: DrillOptions,
  model: MockModel,
  { url, env }: MockServer,
  down: string[],
  fault?: Fault,
): Promise<DrillRound> {
  model.reset({
    rules: [{ reply: (request: MockRequest): string => replyFrom(request.provider) }],
    faults: fault ? down.map((provider) => ({ ...fault, when: { provider } })) : [],
  });
  const problems: string[] = [];
  const ask = async (): Promise<string> => {
    const shown = await options.ask({ url, env });
    return typeof shown === 'string' ? shown : shown instanceof Error ? shown.message : (JSON.stringify(shown) ?? '');
  };
  const hasSurvivor = down.length < options.order.length;
  const caught = (error: unknown): string => {
    if (hasSurvivor) problems.push('the app threw although a provider was up');
    return messageOf(error);
  };
  const message = await withTimeout(() => ask().catch(caught), { timeoutMs: options.timeoutMs ?? 30_000 }).catch(
    (error: unknown) => {
      problems.push(`the app gave ${messageOf(error)}`);
      return '';
    },
  );
  const called = model.requests
    .map((request) => request.provider)
    .filter((provider, index, all) => provider !== all[index - 1]);
  problems.push(
    ...new Set(model.requests.flatMap((request) => request.problem ?? [])),
    ...judgeRound(options, down, called, message),
  );
  return { down, fault: fault?.kind, called, message, problems };
}

function judgeRound(options: DrillOptions, down: string[], called: string[], message: string): string[] {
  const { order, finalMessage = 'All providers failed' } = options;
  const survivor = order.find((provider) => !down.includes(provider));
  const expected = survivor === undefined ? order : order.slice(0, order.indexOf(survivor) + 1);
  const shown = JSON.stringify(truncate(message, 160));
  const problems: string[] = [];
  if (called.join() !== expected.join()) {
    problems.push(
      `expected calls to ${expected.join(', then ')}, ` +
        `but got ${called.join(', then ') || 'none (is the app pointed at the mock?)'}`,
    );
  }
  if (survivor !== undefined) {
    if (!message.includes(replyFrom(survivor))) problems.push(`expected the reply from ${survivor}, but got ${shown}`);
    return problems;
  }
  const isGraceful =
    typeof finalMessage === 'string' ? message.includes(finalMessage) : message.search(finalMessage) !== -1;
  if (!isGraceful) problems.push(`expected the final message "${finalMessage}", but got ${shown}`);
  const unnamed = order.filter((provider) => !message.toLowerCase().includes(provider.toLowerCase()));
  if (options.namesEveryProvider && unnamed.length > 0)
    problems.push(`the final message does not name ${unnamed.join(', ')}`);
  return problems;
}
