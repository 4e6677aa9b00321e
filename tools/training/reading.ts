// Trains and calibrates the reader's models: pnpm exec tsx tools/training/reading.ts [--data DIR] [MODEL...]
// It prints how each reads the batches that were held out. The topic-shift model needs DIR, with the folder "tiage".
import { readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { round } from '@rehearse/core';
import { CLAUSE_KINDS, softmax } from '../../packages/shared/reading/src/learned/clause-kinds.js';
import type { Calibration } from '../../packages/shared/reading/src/learned/model.js';
import { areaUnderCurve, crossValidate, heldOutAnswers, thresholdsOf } from './reading/calibrate.js';
import { fit, type Model, serialise } from './reading/fit.js';
import { QUESTIONS, type Question } from './reading/questions.js';
import { examplesOf, sampleOf, samplesOf } from './reading/samples.js';

const WEIGHTS = new URL('../../packages/shared/reading/weights/', import.meta.url);
const INDEX = new URL('models.json', WEIGHTS);
const { positionals: chosen } = parseArgs({
  options: { data: { type: 'string' } },
  allowPositionals: true,
});
const calibrations: Record<string, Calibration> = JSON.parse(readFileSync(INDEX, 'utf8'));

function save(name: string, model: Model, { yes, no }: Pick<Calibration, 'yes' | 'no'>, sharpness: number = 1): void {
  const { bytes, step } = serialise(model);
  writeFileSync(new URL(`${name}.bin`, WEIGHTS), bytes);
  calibrations[name] = { step: round(step * sharpness, 6), spread: model.spread, yes: round(yes, 2), no: round(no, 2) };
  writeFileSync(INDEX, `${JSON.stringify(calibrations, undefined, 2)}\n`);
}

function percent<Item>(items: readonly Item[], counts: (item: Item) => boolean): string {
  return items.length === 0 ? '' : `${round((100 * items.filter(counts).length) / items.length, 1)}%`;
}

function train(question: Question): void {
  const { name, spread, budget } = question;
  const samples = samplesOf(question);
  const scored = crossValidate(samples, spread);
  const answers = heldOutAnswers(scored, budget);
  const own = answers.filter(({ isOwn }) => isOwn);
  const groups = [
    own.filter(({ isYes }) => isYes),
    own.filter(({ isYes }) => !isYes),
    answers.filter((it) => !it.isOwn),
  ];
  const shares = groups.flatMap((group) => [
    percent(group, ({ answer, isYes }) => answer === !isYes),
    percent(group, ({ answer }) => answer === undefined),
  ]);
  console.log(`| ${[`\`${name}\``, own.length, areaUnderCurve(own).toFixed(2), ...shares].join(' | ')} |`);
  save(name, fit(samples, spread), thresholdsOf(scored, budget));
}

/** One model for each kind against the rest, with their scores scaled so that the chances fit held-out batches. */
function trainClauseKinds(): void {
  const examples = examplesOf('act');
  const samples = CLAUSE_KINDS.map((kind) => examples.map((it) => sampleOf(it, it.label === kind, true)));
  const scored = samples.map((ofKind) => crossValidate(ofKind, 1));
  const clauses = (scored[0] ?? []).map((_, place) => ({
    scores: scored.map((ofKind) => ofKind[place]?.score ?? 0),
    kind: scored.findIndex((ofKind) => ofKind[place]?.isYes),
  }));
  const chancesAt = (sharpness: number): { right: number; top: number }[] =>
    clauses.map(({ scores, kind }) => {
      const chances = softmax(scores.map((score) => score * sharpness));
      return { right: chances[kind] ?? 0, top: Math.max(...chances) };
    });
  const lossAt = (sharpness: number): number => chancesAt(sharpness).reduce((sum, it) => sum - Math.log(it.right), 0);
  const [sharpness = 1] = Array.from({ length: 30 }, (_, step) => 0.5 + step / 20).sort(
    (a, b) => lossAt(a) - lossAt(b),
  );
  for (const [place, kind] of CLAUSE_KINDS.entries()) {
    save(`clause_${kind}`, fit(samples[place] ?? [], 1), { yes: 0, no: 0 }, sharpness);
  }
  const all = chancesAt(sharpness);
  for (const least of [0, 0.5, 0.7, 0.9]) {
    const isSure = ({ top }: { top: number }): boolean => top >= least;
    const right = percent(all.filter(isSure), (it) => it.right === it.top);
    console.log(
      `clause kinds with a chance from ${least}: ${percent(all, isSure)} of ${all.length}, and ${right} right`,
    );
  }
}

const isChosen = (name: string): boolean => chosen.length === 0 || chosen.includes(name);
console.log('| Model | Examples | AUC | Yes misread | unclear | No misread | unclear | Borrowed misread | unclear |');
for (const question of QUESTIONS) if (isChosen(question.name)) train(question);
if (isChosen('clauses')) trainClauseKinds();
