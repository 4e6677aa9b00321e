import type { ExecutedCall } from '@rehearse/core';
import type { ParsedClause } from '../actions/dialogue-acts.js';
import { type Device, isUnavailable, type Layout, type StateOf } from './house.js';
import type { Question } from './question.js';
import type { Statement } from './statements.js';

export interface Asked extends Question {
  clauses: readonly ParsedClause[];
  plain: string;
  layout: Layout;
  statements: Statement[];
  stateOf: StateOf;
  /** The results of the assistant's look-ups. */
  lookUps: readonly ExecutedCall[];
}

const LEAD = '(?:^|[.!;:,] *)';
const END = '(?= *(?:[.,;:!]|$))';
export const YES: RegExp = new RegExp(
  `${LEAD}(?:(?:yes|yeah|yep|yup|affirmative)\\b(?!\\?)|(?:sure (?:is|are|did)|it (?:looks|` +
    'seems) (?:like it|so)|certainly is|correct|indeed|absolutely|that is right|(?:it|they|you|there|' +
    `both) (?:sure |certainly |all |both )?(?:is|are|did|have))${END})`,
);
export const NO: RegExp = new RegExp(
  `${LEAD}(?:(?:nope|nah|negative|(?:i am )?afraid not|(?:unfortunately|sadly|apparently) not|` +
    '(?:it )?does not (?:look|seem) (?:like it|so)|not (?:quite|all|yet|at the moment|right now|' +
    'currently|anymore))\\b|no(?= (?:it|they|the|you|there)\\b)|(?:no|none(?: of them)?(?: are| is)?|' +
    `nothing|neither|(?:it|they|you|there) (?:is|are|did|have) not)${END})`,
);

export function isTrue(
  { condition, negated, devices, extent, isPast }: Statement,
  { stateOf }: Asked,
): boolean | undefined {
  if (condition === undefined) return undefined;
  const answering = devices.filter((device) => !isUnavailable(stateOf(device)));
  const meant = condition === 'unavailable' || answering.length === 0 ? devices : answering;
  const truths = meant
    .flatMap((device) => stateOf(device).conditions[condition] ?? [])
    .map((truth) => truth !== negated);
  if (truths.length === 0) return undefined;
  const isOfAll = extent === 'all' || (extent === 'plural' && !negated);
  const truth = isOfAll ? truths.every(Boolean) : truths.some(Boolean);
  return truth || !isPast || meant.length === 1 ? truth : undefined;
}

/** The subjects whose state the reply gives, one by one or all together. */
export function described(asked: Asked): Device[] {
  return asked.statements
    .filter((statement) => isTrue(statement, asked) && (statement.extent !== 'some' || statement.devices.length === 1))
    .filter(
      ({ extent, devices, condition, negated }) =>
        extent !== 'one' ||
        devices.length === 1 ||
        devices.every((own) => condition && asked.stateOf(own).conditions[condition] !== negated),
    )
    .flatMap(({ devices }) => devices);
}
