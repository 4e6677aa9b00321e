import { randomUUID } from 'node:crypto';
import {
  InputError,
  type Message,
  type Reply,
  type SendOptions,
  suggest,
  systemClock,
  type Tool,
} from '@rehearse/core';
import { createLinks } from './create-target.js';
import { AllFailedError, chainTarget, type ProviderFailure } from './resilience/failover.js';
import type { TargetOptions, TargetSpec } from './spec.js';

export interface FailoverRequest {
  /** The user's message. Like `system`, it is a template: `{{name}}` stands for a variable. */
  prompt: string;
  system?: string;
  variables?: Readonly<Record<string, string | number | boolean>>;
  /** Earlier messages, which are sent as they are. */
  history?: Message[];
  tools?: Tool[];
}

export type FailoverResult = { response_time_ms: number } & (
  | ({ success: true; provider: string } & Reply)
  | { success: false; error: string; failures: readonly ProviderFailure[] }
);

/** A provider that hangs must leave time for the next. */
const DEFAULT_TIMEOUT_MS = 60_000;

/**
 * Asks the first provider, and then the others in order until one answers. When none does, the result says so with
 * every cause; only bad input and an abort reject.
 */
export async function askWithFailover(
  chain: readonly TargetSpec[],
  request: FailoverRequest,
  options: TargetOptions & SendOptions = {},
): Promise<FailoverResult> {
  const { clock = systemClock, signal, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  if (chain.length === 0) throw new InputError('a failover chain needs at least one provider');
  const messages = messagesOf(request);
  const target = await chainTarget(await createLinks(chain, options), clock);
  const session = await target.open({ conversationId: randomUUID() });
  const started = clock.now();
  try {
    const reply = await session.send({ messages, tools: request.tools }, { signal, timeoutMs });
    return {
      ...reply,
      success: true,
      provider: reply.provider ?? target.name,
      response_time_ms: clock.now() - started,
    };
  } catch (error) {
    if (!(error instanceof AllFailedError)) throw error;
    return { success: false, error: error.message, failures: error.failures, response_time_ms: clock.now() - started };
  } finally {
    await session.close?.();
    await target.close?.();
  }
}

function messagesOf({ prompt, system, variables, history = [] }: FailoverRequest): Message[] {
  const opening: Message[] = system === undefined ? [] : [{ role: 'system', content: fill(system, variables) }];
  return [...opening, ...history, { role: 'user', content: fill(prompt, variables) }];
}

/** Substitutes in one pass, so braces inside a value are left alone. Without `variables`, nothing is substituted. */
function fill(template: string, variables: FailoverRequest['variables']): string {
  if (variables === undefined) return template;
  return template.replace(/\{\{\s*([\w.-]+)\s*\}\}/g, (_, name: string) => {
    if (Object.hasOwn(variables, name) && variables[name] !== undefined) return String(variables[name]);
    throw new InputError(`the template needs the variable "${name}"; ${suggest(name, Object.keys(variables))}`);
  });
}
