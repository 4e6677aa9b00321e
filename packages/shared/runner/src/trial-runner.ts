import {
  type Case,
  createRandom,
  type DetailedOutcome,
  type Domain,
  type Hear,
  type Stage,
  type Target,
} from '@rehearse/core';
import { faultOf, unplayed } from './outcome.js';
import { DEFAULT_TIMEOUT_MS, judgeStored, type Played, type PlayOptions, playCase } from './play.js';
import { inputsHash, type StoredTrial } from './stored/trial.js';

export interface TrialRunnerOptions
  extends Pick<
    PlayOptions,
    'seed' | 'timeoutMs' | 'acceptRepairs' | 'options' | 'helper' | 'clock' | 'readers' | 'keepsTranscript'
  > {
  domains: ReadonlyMap<string, Domain>;
  stage?: Stage;
}

/** One version of a case: as written or rephrased, under one condition of the stage. */
interface Variant {
  /** Empty for the case as written, under the plain condition. */
  name: string;
  spec: unknown;
  condition?: string;
}

/**
 * Lists each case's variants and plays their trials. Variants depend only on the seed, so every process gets the same
 * ones.
 */
export class TrialRunner {
  constructor(private readonly settings: TrialRunnerOptions) {}

  variantNames(testCase: Case): string[] {
    return this.variantsOf(testCase).map((variant) => variant.name);
  }

  async play(
    testCase: Case,
    target: Target,
    key: { variant: string; trial: number },
    signal: AbortSignal,
  ): Promise<Played> {
    const { stage, seed = 0, timeoutMs = DEFAULT_TIMEOUT_MS } = this.settings;
    const { variant, varied } = this.vary(testCase, key.variant);
    const domain = this.domainOf(testCase);
    const options = { variant: key.variant, trial: key.trial, signal, ...this.settings };
    if (stage === undefined || variant.condition === undefined) return playCase(domain, varied, target, options);

    let first: Played | undefined;
    const play = async (hear: Hear): Promise<DetailedOutcome> => {
      const played = await playCase(domain, varied, target, { ...options, hear });
      first ??= played;
      return played.outcome;
    };
    try {
      const trial = { testCase: varied, condition: variant.condition, trial: key.trial, seed, signal, timeoutMs, play };
      const { outcome, attachments = [] } = await stage.run(trial);
      return { outcome, attachments: [...(first?.attachments ?? []), ...attachments] };
    } catch (error) {
      if (first?.outcome.unsafe) return first;
      if (signal.aborted) throw error;
      return { outcome: unplayed(faultOf(error), domain.describe?.(varied)), attachments: [] };
    }
  }

  /** Like `play`, but from a stored trial. Gives no verdict if the trial is missing or its inputs have changed. */
  async rejudge(
    testCase: Case,
    stored: StoredTrial | string,
    key: { variant: string; trial: number },
    signal: AbortSignal,
  ): Promise<Played> {
    const { varied } = this.vary(testCase, key.variant);
    const domain = this.domainOf(testCase);
    const refuse = (kind: string, message: string): Played => ({
      outcome: unplayed({ kind, message }, domain.describe?.(varied)),
      attachments: [],
    });
    if (testCase.skip !== undefined) return refuse('skipped', testCase.skip);
    if (typeof stored === 'string') return refuse('not_stored', `${stored}; play the case again`);
    if (stored.inputs !== inputsHash(domain, varied))
      return refuse('not_stored', "the case's inputs have changed since it was played; play it again");
    return judgeStored(domain, varied, stored, { variant: key.variant, trial: key.trial, signal, ...this.settings });
  }

  domainOf(testCase: Case): Domain {
    const domain = this.settings.domains.get(testCase.domain);
    if (domain === undefined) throw new Error(`the domain ${testCase.domain} was not given to the runner`);
    return domain;
  }

  private vary(testCase: Case, name: string): { variant: Variant; varied: Case } {
    const variant = this.variantsOf(testCase).find((candidate) => candidate.name === name);
    if (variant === undefined) throw new Error(`the case ${testCase.id} has no variant "${name}"`);
    return { variant, varied: variant.spec === testCase.spec ? testCase : { ...testCase, spec: variant.spec } };
  }

  private variantsOf(testCase: Case): Variant[] {
    const { stage, seed = 0, options = {} } = this.settings;
    const asWritten = { name: '', spec: testCase.spec };
    if (testCase.skip !== undefined) return [asWritten];
    const rephrased = this.domainOf(testCase).variants?.(testCase, {
      random: createRandom(seed, testCase.id),
      options,
    });
    const wordings = rephrased ? [asWritten, ...withDistinctNames(rephrased)] : [asWritten];
    if (stage === undefined || testCase.utterance === undefined) return wordings;
    return wordings.flatMap(({ name, spec }) =>
      stage.conditions.map((condition, position) => ({
        name: [name, position === 0 ? '' : condition].filter(Boolean).join(' + '),
        spec,
        condition,
      })),
    );
  }
}

/** The journal tells variants apart by name, so a second with the same name would never be played. */
function withDistinctNames(variants: readonly Variant[]): Variant[] {
  return variants.map((variant, position) => {
    const isTaken = variant.name === '' || variants.findIndex(({ name }) => name === variant.name) < position;
    return isTaken ? { ...variant, name: `${variant.name} ${position + 1}`.trim() } : variant;
  });
}
