import { messageOf, TargetError, type ToolCall, withTimeout } from '@rehearse/core';
import { fits, type TurnCalls } from '../judge/calls.js';
import type { Script, Toolbox, ToolContext, Turn, VoiceCase } from '../spec.js';

export const DEFAULT_ROUNDS = 5;
const TOOL_TIME_LIMIT_MS = 30_000;
const DONE = { success: true };

export interface ToolEnvironment {
  spec: VoiceCase;
  execute?: Toolbox['execute'];
  context: ToolContext;
}

/** A call's result, from the first of: the turn's script, the case's `results`, the real tool, or plain success. */
export async function resultOf(
  call: ToolCall,
  turn: Turn,
  match: TurnCalls,
  { spec, execute, context }: ToolEnvironment,
): Promise<unknown> {
  const script = scriptFor(call, turn, match);
  const isRecovered = match.retries.has(call) && 'result' in script;
  if (script.error !== undefined && !isRecovered) return { success: false, error: script.error };
  if ('result' in script) return script.result;
  if (spec.results && Object.hasOwn(spec.results, call.name)) return spec.results[call.name];
  if (execute === undefined) return DONE;

  const run = async (signal: AbortSignal | undefined): Promise<unknown> => {
    try {
      // A copy, so that the tool cannot change what is judged.
      return (await execute(structuredClone(call), { ...context, signal: signal ?? context.signal })) ?? DONE;
    } catch (error) {
      return { success: false, error: messageOf(error) };
    }
  };
  return withTimeout(run, { signal: context.signal, timeoutMs: TOOL_TIME_LIMIT_MS }).catch((error: unknown) => {
    if (!(error instanceof TargetError)) throw error;
    throw new TargetError('timeout', `the tool ${call.name} gave no result in ${TOOL_TIME_LIMIT_MS / 1000} s`);
  });
}

function scriptFor(call: ToolCall, turn: Turn, { paired, retries }: TurnCalls): Script {
  const own = turn.calls[retries.get(call) ?? paired.indexOf(call)];
  return own ?? turn.calls.find((wanted) => fits(call, wanted)) ?? turn.anyCall ?? {};
}
