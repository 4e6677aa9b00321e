import { basename } from 'node:path';
import {
  type CaseDraft,
  isObject,
  type LoadContext,
  type Located,
  suggest,
  type Tool,
  type ToolCall,
} from '@rehearse/core';
import { parse, sourceOf } from '@rehearse/corpus';
import { compareCalls, type Mismatch } from '@rehearse/matchers';
import type { Rule, Turn, TurnBehaviour, VoiceCase } from '../../spec.js';
import { checkCalls } from './checker.js';
import { expectedCallOf, judgedToolOf } from './expectations.js';
import { type AnswerEntry, entriesOf, questionSchema, readAnswers } from './files.js';
import { offeredName, toolOf } from './tools.js';

type Expectation = Pick<VoiceCase, 'rule'> & { turn: Omit<Turn, 'utterance'> };

/** A BFCL v4 question file, with its answers in `possible_answer/` beside it. */
export function loadBfcl(document: Located, context: LoadContext): CaseDraft<VoiceCase>[] {
  const entries = entriesOf(document);
  const refusal = refusalOf(entries[0]?.value);
  if (refusal !== undefined) {
    context.warn({ file: document.file, message: `passed over, because ${refusal}` });
    return [];
  }
  const isExact = context.options.compat === 'bfcl';
  const needsAnswers = entries.some(
    ({ value }) => isObject(value) && !/relevance/.test(`${value.id} ${basename(document.file)}`),
  );
  const answerKey = needsAnswers ? readAnswers(document, context) : undefined;
  if (needsAnswers && answerKey === undefined) return [];

  return entries.flatMap((entry) => {
    const name = isObject(entry.value) && typeof entry.value.id === 'string' ? entry.value.id : undefined;
    const question = parse(questionSchema, entry, context, { case: name });
    if (question === undefined) return [];
    const { id } = question;
    const source = sourceOf(entry);
    const tools = [...new Map(question.function.map((definition) => [definition.name, toolOf(definition)])).values()];
    const category = id.replace(/_[\d-]+$/, '');
    const answered = answerKey?.get(id);
    if (answerKey && !answerKey.has(id) && !/relevance/.test(id)) {
      context.error({ ...source, case: id, message: 'possible_answer/ holds no answer with this id' });
    }
    if (answered && !isAnswerable(answered, tools, id, context)) return [];
    const { turn, rule } = answered
      ? expectAnswers(answered, tools)
      : expectRelevance(!`${id} ${basename(document.file)}`.includes('irrelevance'), isExact);

    const messages = question.question.flat().map(({ role, content }) => ({ role, content }));
    const utterance = messages.pop()?.content ?? '';
    const toolbox = { offered: tools, tools: tools.map((tool) => judgedToolOf(tool, answered?.answers ?? [])) };
    const isForeign = isExact && /java/.test(category);
    return {
      id,
      inputs: id,
      title: utterance,
      utterance,
      reason: `BFCL, ${category}`,
      groups: [...new Set([...turn.calls.map(({ tool }) => tool), category])],
      skip: isForeign ? "BFCL's checker for Java and JavaScript is not built in; run it without --compat" : undefined,
      source,
      spec: { toolbox, opening: messages, turns: [{ utterance, ...turn }], category, rule },
    };
  });
}

function refusalOf(entry: unknown): string | undefined {
  if (!isObject(entry)) return undefined;
  if ('involved_classes' in entry) return "BFCL's multi-turn and agentic categories need its own simulated back ends";
  return typeof entry.question === 'string' ? 'it is in an early layout of BFCL, and only v4 is read' : undefined;
}

function isAnswerable(
  { answers, source }: AnswerEntry,
  tools: readonly Tool[],
  id: string,
  context: LoadContext,
): boolean {
  const names = tools.map((tool) => tool.function.name);
  const stray = answers.find(({ name }) => !names.includes(name));
  if (stray === undefined) return true;
  const message = `the answer calls "${stray.name}", which the question does not offer`;
  context.error({ ...source, case: id, message, remedy: suggest(stray.name, names) });
  return false;
}

function expectAnswers({ answers, spelt }: AnswerEntry, tools: readonly Tool[]): Expectation {
  const calls = answers.flatMap((answer) =>
    tools.filter((tool) => tool.function.name === answer.name).map((tool) => expectedCallOf(answer, tool)),
  );
  const callsIn = (behaviour: TurnBehaviour): ToolCall[] =>
    behaviour.calls.map((call) => ({ ...call, name: offeredName(call.name, tools) }));
  const ordinary = (behaviour: TurnBehaviour, _turn: Turn, judged: readonly Tool[]): Mismatch[] =>
    compareCalls(callsIn(behaviour), calls, { tools: judged }).mismatches;
  const rule: Rule = spelt
    ? { name: 'BFCL', check: (behaviour: TurnBehaviour): Mismatch[] => checkCalls(callsIn(behaviour), spelt, tools) }
    : { name: 'Rehearse', check: ordinary };
  return { turn: { calls }, rule };
}

/** These categories have no answers: they ask only whether any function is called. */
function expectRelevance(wantsCall: boolean, isExact: boolean): Expectation {
  const turn: Expectation['turn'] = wantsCall ? { calls: [], anyCall: {}, stopReason: 'tool_calls' } : { calls: [] };
  const check = ({ calls }: TurnBehaviour): Mismatch[] => {
    const found = checkCalls(calls, [], []);
    if (!wantsCall) return found;
    return found.length > 0 ? [] : [{ kind: 'missing_call', message: 'no readable call was made' }];
  };
  return { turn, rule: isExact ? { name: 'BFCL', check } : undefined };
}
