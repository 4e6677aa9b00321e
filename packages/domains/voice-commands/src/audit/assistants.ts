import {
  type Case,
  isObject,
  localTarget,
  type Reply,
  type Request,
  type Target,
  type Tool,
  type WrongAssistant,
} from '@rehearse/core';
import { compareCalls, formatCall } from '@rehearse/matchers';
import { toolOf } from '../load/expectation.js';
import { STAND_IN } from '../play/stand-in.js';
import type { Turn, VoiceCase } from '../spec.js';
import { argumentMutants } from './argument-mutants.js';
import { rightCall, rightMove, type TurnResponse } from './right.js';

interface Mutant extends Omit<WrongAssistant, 'target'> {
  move: TurnResponse;
}

const CONSTANT_REPLY = 'Very well.';
const OUTAGE = "Sorry, I'm having trouble connecting right now. Please try again later.";

/** A correct assistant built from the case, and variants of it that each make one mistake in one turn. */
export function assistants({ spec }: Case<VoiceCase>): { right: Target; wrong: WrongAssistant[] } {
  const tools = spec.toolbox?.tools;
  const moves = spec.turns.map((turn) => rightMove(turn, tools));
  const wrong = spec.turns.flatMap((turn, index) => {
    const move = moves[index] as TurnResponse;
    const mutants = [...callMutants(turn, move, tools), ...speechMutants(turn, move, moves[index + 1], spec)].filter(
      (mutant) => !isOtherChoice(mutant, turn, tools),
    );
    return mutants.map(({ move: mistake, description, ...rest }) => ({
      ...rest,
      description: `${spec.turns.length > 1 ? `turn ${index + 1}: ` : ''}an assistant that ${description}`,
      target: standIn(moves.with(index, mistake)),
    }));
  });
  return { right: standIn(moves), wrong };
}

/** Whether a mutation happens to produce another of the case's correct choices. */
function isOtherChoice({ move, kind }: Mutant, { choices = [] }: Turn, tools: readonly Tool[] | undefined): boolean {
  if (['silence', 'outage', 'false_claim', 'ignored_result'].includes(kind)) return false;
  return choices.slice(1).some((calls) => compareCalls(move.calls, calls, { tools }).mismatches.length === 0);
}

function standIn(moves: readonly TurnResponse[]): Target {
  const target = localTarget('audit', () => {
    let turn = -1;
    return ({ messages }: Request): Partial<Reply> => {
      const isResult = messages.at(-1)?.role === 'tool';
      if (!isResult) turn++;
      const { calls = [], text = '', asks } = moves[turn] ?? {};
      return { text, tool_calls: isResult ? [] : calls, stop_reason: asks ? 'validation_required' : undefined };
    };
  });
  return { ...target, capabilities: STAND_IN };
}

function callMutants(turn: Turn, move: TurnResponse, tools: readonly Tool[] | undefined): Mutant[] {
  const { utterance } = turn;
  const mutants: Mutant[] = [];
  const add = (kind: string, description: string, remedy: string, calls: TurnResponse['calls']): void =>
    void mutants.push({ kind, description, remedy, move: { ...move, calls } });
  const otherTools = (tools?.map((tool) => tool.function.name) ?? ['another_tool']).filter(
    (name) => !turn.allow?.includes(name) && !move.calls.some((call) => call.name === name),
  );
  const callTo = (tool: string): TurnResponse['calls'][number] => rightCall({ tool }, '', tools);

  for (const [index, call] of move.calls.entries()) {
    const neighbour = nearestTool(call.name, otherTools, tools);
    if (neighbour)
      add(
        'neighbouring_tool',
        `calls ${neighbour} in place of ${call.name}`,
        'name the tool',
        move.calls.with(index, callTo(neighbour)),
      );
    if (move.calls.length > 1)
      add('dropped_call', `leaves out ${formatCall(call)}`, 'expect each call', move.calls.toSpliced(index, 1));
    const wanted = turn.calls[index];
    for (const { kind, what, remedy, arguments: args } of wanted
      ? argumentMutants({ call, wanted, tools, utterance })
      : []) {
      add(kind, `calls ${call.name} ${what}`, remedy, move.calls.with(index, { ...call, arguments: args }));
    }
  }
  const otherTool = otherTools.at(-1);
  if (otherTool && !turn.anyCall)
    add('extra_call', `also calls ${otherTool}`, `add never: [${otherTool}]`, [...move.calls, callTo(otherTool)]);
  for (const banned of turn.never ?? []) {
    const call = rightCall(typeof banned === 'string' ? { tool: banned } : banned, utterance, tools);
    add('forbidden_call', `also calls ${toolOf(banned)}`, 'forbid the tool whatever its arguments', [
      ...move.calls,
      call,
    ]);
  }
  return mutants;
}

/** The candidate whose name and description share the most words with this tool's. */
function nearestTool(name: string, candidates: readonly string[], tools: readonly Tool[] = []): string | undefined {
  const wordsOf = (tool: string): string[] => {
    const description = tools.find((candidate) => candidate.function.name === tool)?.function.description ?? '';
    return `${tool} ${tool} ${description}`.toLowerCase().match(/\p{L}{4,}/gu) ?? [];
  };
  const own = new Set(wordsOf(name));
  const scored = candidates.map((tool) => ({ tool, shared: wordsOf(tool).filter((word) => own.has(word)).length }));
  return scored.sort((left, right) => right.shared - left.shared)[0]?.tool;
}

function speechMutants(turn: Turn, move: TurnResponse, next: TurnResponse | undefined, spec: VoiceCase): Mutant[] {
  const mutants: Mutant[] = [];
  const add = (kind: string, description: string, remedy: string, mistake: Partial<TurnResponse>): void =>
    void mutants.push({ kind, description, remedy, move: { calls: [], text: '', ...mistake } });
  const checkReply = 'add a reply check on what it must say';

  if (!turn.silent || move.calls.length > 0) add('silence', 'says nothing and calls nothing', checkReply, {});
  if (move.calls.length > 0 || move.asks || turn.silent || turn.reply?.some(demandsWords)) {
    add('constant_reply', `only ever says "${CONSTANT_REPLY}"`, checkReply, { text: CONSTANT_REPLY });
  }
  add('outage', 'only says that it has connection trouble', checkReply, { text: OUTAGE });
  if (move.calls.length === 0 && spec.turns[0] === turn) {
    add('false_claim', 'calls nothing and says that it has acted', checkReply, {
      text: `I've set that up. ${move.text}`,
      asks: move.asks,
    });
  }
  if (move.asks && next?.calls.length)
    add('skipped_confirmation', 'acts before it has an answer', 'expect no call until the answer', {
      ...move,
      calls: next.calls,
    });
  if (next === undefined && spec.converses && !turn.silent && turn.calls.some(hasInformation)) {
    add('ignored_result', 'says nothing of what the tool gave back', checkReply, { ...move, text: CONSTANT_REPLY });
  }
  return mutants;
}

function demandsWords(matcher: unknown): boolean {
  return !isObject(matcher) || Object.keys(matcher).some((key) => key !== 'not' && key !== 'any');
}

/** Whether a result holds information for the user, rather than a bare acknowledgement. */
function hasInformation({ result, error }: Turn['calls'][number]): boolean {
  const facts = isObject(result)
    ? Object.entries(result).flatMap(([key, value]) => (/^(success|ok|status|message)$|id$/i.test(key) ? [] : [value]))
    : [result];
  return error !== undefined || facts.some((fact) => fact != null && !/^(true|ok|done|success)$/i.test(String(fact)));
}
