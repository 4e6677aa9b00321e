// Trains and calibrates the reader's models: pnpm exec tsx tools/training/reading.ts [--data DIR] [MODEL...]
// It prints how each reads the batches that were held out. DIR is the folder that `pnpm conformance` reads.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { round } from '@rehearse/core';
import { exchangesOf } from '../../packages/shared/reading/src/conduct/conversation.js';
import { describeShift } from '../../packages/shared/reading/src/conduct/detectors/shift.js';
import { CLAUSE_KINDS, softmax } from '../../packages/shared/reading/src/learned/clause-kinds.js';
import { type Calibration, openingOf } from '../../packages/shared/reading/src/learned/model.js';
import { agreementOf } from '../conformance/conversation/agreement.js';
import { topicChats } from '../conformance/conversation/data.js';
import {
  areaUnderCurve,
  crossValidate,
  heldOutAnswers,
  type Sample,
  type Scored,
  thresholdsOf,
} from './reading/calibrate.js';
import type { Example } from './reading/examples.js';
import { encode, fit, type Model, serialise } from './reading/fit.js';
import { readPublicSets } from './reading/public-sets.js';
import { QUESTIONS, type Question } from './reading/questions.js';
import { examplesOf, sampleOf, samplesOf } from './reading/samples.js';

const WEIGHTS = new URL('../../packages/shared/reading/weights/', import.meta.url);
const INDEX = new URL('models.json', WEIGHTS);
/** People often disagree on topic shifts, so each label gets a low weight to avoid overfitting. */
const NOISY_WEIGHT = 0.06;
const { values: flags, positionals: chosen } = parseArgs({
  options: { data: { type: 'string' } },
  allowPositionals: true,
});
const calibrations: Record<string, Calibration> = JSON.parse(readFileSync(INDEX, 'utf8'));

function save(name: string, model: Model, rest: Omit<Calibration, 'step' | 'spread'>, sharpness: number = 1): void {
  const { bytes, step } = serialise(model);
  writeFileSync(new URL(`${name}.bin`, WEIGHTS), bytes);
  const thresholds = { yes: round(rest.yes, 2), no: round(rest.no, 2) };
  calibrations[name] = { step: round(step * sharpness, 6), spread: model.spread, ...rest, ...thresholds };
  writeFileSync(INDEX, `${JSON.stringify(calibrations, undefined, 2)}\n`);
}

function percent<Item>(items: readonly Item[], counts: (item: Item) => boolean): string {
  return items.length === 0 ? '' : `${round((100 * items.filter(counts).length) / items.length, 1)}%`;
}

function train(question: Question, publicExamples: readonly Example[]): void {
  const { name, spread, budget, hasOpeningModel, mostWeights } = question;
  const samples = samplesOf(question, publicExamples);
  const alone = crossValidate(samples, spread, mostWeights);
  const scored = hasOpeningModel ? addOpeningModel(name, samples, alone) : alone;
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
  save(name, fit(samples, spread, mostWeights), { ...thresholdsOf(scored, budget), hasOpeningModel });
}

/** Trains and saves the model that reads only the opening. Gives the held-out scores of the two models together. */
function addOpeningModel(name: string, samples: readonly Sample[], scored: readonly Scored[]): Scored[] {
  const openings = samples.map((sample) => ({ ...sample, encoded: openingOf(sample.encoded) }));
  save(`${name}_opening`, fit(openings, 1), { yes: 0, no: 0 });
  return crossValidate(openings, 1).map((it, place) => ({
    ...it,
    score: (it.score + (scored[place]?.score ?? 0)) / 2,
  }));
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
  const sharpness = bestOf(0.5, 2, (value) => -lossAt(value));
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

/** It only informs, so its one threshold is that with the best F1 on held-out chats. */
function trainTopicShift(folder: string): void {
  const chats = topicChats(folder).filter(({ heldOut }) => !heldOut);
  const samples = chats.flatMap(({ log, labels }, place) =>
    exchangesOf(log.messages).exchanges.flatMap((exchange): Sample[] => {
      const isYes = labels.get(exchange.index);
      // Each chat comes twice, once for each speaker.
      const sample = { isOwn: true, weight: NOISY_WEIGHT, batch: Math.floor(place / 2) };
      return isYes === undefined ? [] : [{ ...sample, isYes, encoded: encode(describeShift(exchange)) }];
    }),
  );
  const scored = crossValidate(samples, 1);
  const f1At = (least: number): number => agreementOf(scored.map(({ score, isYes }) => [score >= least, isYes])).f1;
  const least = bestOf(-2, 1, f1At);
  console.log(`topic shift: F1 ${f1At(least).toFixed(2)} on held-out chats of the training part`);
  save('topic_shift', fit(samples, 1), { yes: least, no: least });
}

function bestOf(from: number, to: number, merit: (value: number) => number): number {
  const values = Array.from({ length: 31 }, (_, step) => from + ((to - from) * step) / 30);
  const merits = values.map(merit);
  return values[merits.indexOf(Math.max(...merits))] ?? from;
}

const isChosen = (name: string): boolean => chosen.length === 0 || chosen.includes(name);
if (isChosen('clauses')) trainClauseKinds();
if (flags.data !== undefined) {
  const publicExamples = readPublicSets(flags.data);
  console.log('| Model | Examples | AUC | Yes misread | unclear | No misread | unclear | Borrowed misread | unclear |');
  for (const question of QUESTIONS) if (isChosen(question.name)) train(question, publicExamples);
  if (isChosen('topic_shift')) trainTopicShift(join(flags.data, 'conversation'));
} else if (chosen.join() !== 'clauses') {
  console.error('Only "clauses" trains without --data DIR, which holds the folders conversation and tau-bench.');
  process.exitCode = 2;
}
