import { basename, join } from 'node:path';
import { isObject, type LoadContext, type Located, type Source } from '@rehearse/core';
import { child, parse, sourceOf, text } from '@rehearse/corpus';
import { z } from 'zod';
import type { Answer } from './checker.js';
import { parseSpelt } from './python.js';

const fields = z.record(z.string(), z.unknown());
const message = z.looseObject({ role: z.enum(['system', 'user', 'assistant']), content: z.string() });
const definition = z.looseObject({ name: text, description: z.string().nullish(), parameters: fields.nullish() });

export const questionSchema = z.looseObject({
  id: text,
  question: z.array(z.array(message).min(1)).length(1, 'must hold one turn; only single-turn categories can be run'),
  function: z.array(definition),
});

const answerSchema = z.looseObject({
  id: text,
  ground_truth: z.array(z.record(z.string(), z.record(z.string(), z.array(z.unknown())))).min(1),
});

export interface AnswerEntry {
  answers: Answer[];
  /** Under `--compat bfcl`: the same, with floats kept as `parseSpelt` gives them. */
  spelt?: Answer[];
  source: Source;
}

/** A file of one line is read as that object, and not as a list. */
export function entriesOf(document: Located): Located[] {
  return Array.isArray(document.value) ? document.value.map((_, index) => child(document, index)) : [document];
}

/** The answers to a question file, by id. An invalid answer is reported and maps to undefined. */
export function readAnswers(
  questions: Located,
  context: LoadContext,
): Map<string, AnswerEntry | undefined> | undefined {
  const place = [join('possible_answer', basename(questions.file)), sourceOf(questions)] as const;
  const document = context.read(...place);
  if (document === undefined) return undefined;
  const isExact = context.options.compat === 'bfcl';
  const spelt = isExact ? speltTruths(context.readText(...place)?.text ?? '') : undefined;
  const byId = new Map<string, AnswerEntry | undefined>();
  for (const entry of entriesOf(document)) {
    const id = String(isObject(entry.value) && entry.value.id);
    const parsed = parse(answerSchema, entry, context, { case: id });
    if (byId.has(id)) context.error({ ...sourceOf(entry), message: `there are two answers with the id "${id}"` });
    const answers = answersIn(parsed?.ground_truth ?? []);
    const speltTruth = spelt?.get(id);
    byId.set(
      id,
      parsed && { answers, spelt: speltTruth ? answersIn(speltTruth) : spelt && answers, source: sourceOf(entry) },
    );
  }
  return byId;
}

type GroundTruth = z.output<typeof answerSchema>['ground_truth'];

function answersIn(truth: GroundTruth): Answer[] {
  return truth.flatMap((call) => Object.entries(call).map(([name, parameters]) => ({ name, parameters })));
}

/** Parse errors are ignored here, since the ordinary reader has already reported them with line numbers. */
function speltTruths(text: string): Map<string, GroundTruth> {
  const entriesIn = (json: string): unknown[] | undefined => {
    try {
      return [parseSpelt(json.trim().replace(/,$/, ''))].flat();
    } catch {
      return undefined;
    }
  };
  const entries = entriesIn(text) ?? text.split('\n').flatMap((line) => entriesIn(line) ?? []);
  const sound = entries.flatMap((entry) => answerSchema.safeParse(entry).data ?? []);
  return new Map(sound.map(({ id, ground_truth }) => [id, ground_truth]));
}
