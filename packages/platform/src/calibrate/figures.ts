import { groupBy, type Rate, rateOf } from '@rehearse/core';

/**
 * Limits for a trusted judge: the percentage of wrong replies that it passes, and of right replies that it fails or
 * leaves unclear.
 */
const FIT_PERCENT = { wrongPassed: 10, rightMissed: 20 };

export interface Measured {
  check: string;
  isRight: boolean;
  /** Whether the reader passed it, or null where it gave no verdict. */
  passed: boolean | null;
}

export interface ErrorRates {
  wrong_passed: Rate;
  right_failed: Rate;
  /** The share of all replies that got no verdict. */
  unclear: Rate;
}

export interface ReaderFigures {
  all: ErrorRates;
  checks: Record<string, ErrorRates>;
}

export interface Fitness {
  fit: boolean;
  reason: string;
}

function shareOf(rows: readonly Measured[], isCounted: (row: Measured) => boolean): Rate {
  return rateOf(rows.filter(isCounted).length, rows.length);
}

function ratesOf(rows: readonly Measured[]): ErrorRates {
  const [right, wrong] = [rows.filter(({ isRight }) => isRight), rows.filter(({ isRight }) => !isRight)];
  return {
    wrong_passed: shareOf(wrong, ({ passed }) => passed === true),
    right_failed: shareOf(right, ({ passed }) => passed === false),
    unclear: shareOf(rows, ({ passed }) => passed === null),
  };
}

export function figuresOf(rows: readonly Measured[]): ReaderFigures {
  const checks = [...groupBy(rows, ({ check }) => check)].map(([check, own]) => [check, ratesOf(own)]);
  return { all: ratesOf(rows), checks: Object.fromEntries(checks) };
}

/** Uses the upper bound of each interval, so that a judge cannot qualify on a small lucky sample. */
export function fitnessOf(rows: readonly Measured[]): Fitness {
  const right = rows.filter(({ isRight }) => isRight);
  const tests = [
    { rate: ratesOf(rows).wrong_passed, most: FIT_PERCENT.wrongPassed, does: 'passes', of: 'wrong' },
    {
      rate: shareOf(right, ({ passed }) => !passed),
      most: FIT_PERCENT.rightMissed,
      does: 'fails or cannot read',
      of: 'right',
    },
  ];
  const told = ({ rate, most, does, of }: (typeof tests)[number]): string =>
    `it ${does} ${rate.percent}% of ${rate.n} ${of} replies (up to ${rate.high}%, against a limit of ${most}%)`;
  const unmet = tests.filter(({ rate, most }) => rate.high > most);
  if (unmet.length > 0) {
    const isTooFew = unmet.every(({ rate, most }) => rate.percent <= most);
    return {
      fit: false,
      reason: `${unmet.map(told).join(', and ')}${isTooFew ? '; more replies could show it fit' : ''}`,
    };
  }
  // Good figures overall can hide one check that the judge never fails.
  const blind = Object.entries(figuresOf(rows).checks).find(
    ([, { wrong_passed }]) => wrong_passed.low > FIT_PERCENT.wrongPassed,
  );
  if (blind)
    return { fit: false, reason: `it passes ${blind[1].wrong_passed.percent}% of the wrong replies for ${blind[0]}` };
  return { fit: true, reason: tests.map(told).join(', and ') };
}
