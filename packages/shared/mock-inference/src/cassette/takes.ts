import { groupBy, type Redact, truncate } from '@rehearse/core';
import { describeChanges, isSame } from './compare.js';
import type { RecordedConversation, Step } from './data.js';
import { NearestIndex } from './nearest.js';
import { wordsOf } from './requests.js';

export type StepRequest = Pick<Step, 'action' | 'request'>;
type Take = Pick<RecordedConversation, 'take' | 'trial'>;

function firstWordsOf({ steps }: RecordedConversation): string {
  return wordsOf(steps[0]?.request);
}

function lengthOf(step: StepRequest | undefined): number | undefined {
  return (step?.request?.messages as unknown[] | undefined)?.length;
}

/** The take's position among its case's conversations, which the runner writes after the first dot. */
function placeOf({ take }: Take): string {
  return /^[\da-f]{12}(\.\S*)/.exec(take)?.[1] ?? '.0';
}

/** One target's recorded conversations, and how to find the one that a live conversation is following. */
export class Takes {
  private readonly byTake: Map<string, RecordedConversation[]>;
  private readonly byWords: Map<string, RecordedConversation[]>;
  private readonly nearest: NearestIndex<RecordedConversation>;
  /** True if some were recorded by the first release. */
  readonly hasOld: boolean;
  private readonly uses = new Map<RecordedConversation, number>();

  constructor(
    conversations: readonly RecordedConversation[],
    private readonly redact: Redact,
  ) {
    this.hasOld = conversations.some(({ revision }) => revision === undefined);
    this.byTake = groupBy(conversations, ({ take }) => take);
    this.byWords = groupBy(conversations, firstWordsOf);
    this.nearest = new NearestIndex(conversations, firstWordsOf);
  }

  /** The conversations recorded under this take. Where there are several, the least played comes first. */
  own({ take, trial }: Take): RecordedConversation[] {
    const usesOf = (conversation: RecordedConversation): number => this.uses.get(conversation) ?? 0;
    const found = (this.byTake.get(take) ?? []).filter((conversation) => conversation.trial === trial);
    return found.sort((left, right) => usesOf(left) - usesOf(right));
  }

  use(conversation: RecordedConversation): void {
    this.uses.set(conversation, (this.uses.get(conversation) ?? 0) + 1);
  }

  /**
   * For a case whose id has changed: other takes' conversations that began with this step, at the same position in
   * their case. A second conversation depends on its first, so positions must match.
   */
  renamed(asked: StepRequest, take: Take): RecordedConversation[] {
    return this.opening(asked).filter(
      (other) => other.trial === take.trial && placeOf(other) === placeOf(take) && this.fits(other.steps[0], asked),
    );
  }

  fits(step: Step | undefined, asked: StepRequest): boolean {
    return step?.action === asked.action && isSame(step.request, asked.request, this.redact);
  }

  /** Explains why step `index` has no recording. `followed` lists the conversations that matched until now. */
  explainMiss(asked: StepRequest, index: number, take: Take, followed: readonly RecordedConversation[]): string {
    const sameWords = index > 0 ? [] : this.opening(asked);
    const related = [...followed, ...(index > 0 ? [] : (this.byTake.get(take.take) ?? [])), ...sameWords];
    if (related.some(({ steps, trial }) => trial !== take.trial && this.fits(steps[index], asked))) {
      return `trial ${take.trial + 1} of it was not recorded, and one answer cannot stand for two trials`;
    }
    if (sameWords.some(({ steps }) => this.fits(steps[0], asked))) {
      return 'those words were recorded only at another point of a case';
    }
    // Conversations without a take id share one key, so they can only be related by their words.
    const candidates = take.take === '' && index === 0 ? sameWords : related;
    const comparable = candidates.filter(({ steps }) => steps[index]?.action === asked.action);
    const conversation =
      comparable.find(({ steps }) => lengthOf(steps[index]) === lengthOf(asked)) ??
      comparable[0] ??
      (index === 0 ? this.nearest.find(wordsOf(asked.request)) : undefined);
    const step = conversation?.steps[index];
    if (step?.action !== asked.action) {
      return index > 0 ? 'the recorded conversation did not go on this way' : 'nothing like it was recorded';
    }
    return `against the nearest recording, ${describeChanges(step.request, asked.request, this.redact)}`;
  }

  describe({ action, request }: StepRequest): string {
    return action === 'send' ? JSON.stringify(truncate(this.redact(wordsOf(request)), 80)) : `the step ${action}`;
  }

  opening({ request }: StepRequest): RecordedConversation[] {
    const words = wordsOf(request);
    return [...new Set([words, this.redact(words)])].flatMap((key) => this.byWords.get(key) ?? []);
  }
}
