import { hash } from 'node:crypto';
import { type CaseDraft, type LoadContext, type Source, stableStringify } from '@rehearse/core';

const SLUG_LENGTH = 40;

/** Returns a function that gives each case a unique id, and reports explicit ids that are repeated. */
export function createIdAssigner(context: Pick<LoadContext, 'error'>): (draft: CaseDraft, suiteName: string) => string {
  const taken = new Map<string, Source>();
  const occurrences = new Map<string, number>();

  const defaultId = (draft: CaseDraft, suiteName: string): string => {
    const digest = hash('sha1', stableStringify(draft.inputs)).slice(0, 6);
    // `join` makes a flat string, while `+` would keep its parts in memory.
    const base = [suiteName, '/', slugOf(draft.utterance ?? ''), digest].join('');
    if (!taken.has(base)) return base;
    const occurrence = (occurrences.get(base) ?? 1) + 1;
    occurrences.set(base, occurrence);
    return `${base}-${occurrence}`;
  };

  return (draft: CaseDraft, suiteName: string): string => {
    const id = draft.id ?? defaultId(draft, suiteName);
    const first = taken.get(id);
    if (first === undefined) taken.set(id, draft.source);
    else {
      const message = `this id is already used at ${first.file}:${first.line}`;
      context.error({ ...draft.source, case: id, message, remedy: 'give each case its own' });
    }
    return id;
  };
}

function slugOf(utterance: string): string {
  const words =
    utterance
      .slice(0, 200)
      .toLowerCase()
      .replace(/['’]/g, '')
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  let slug = '';
  for (const word of words) {
    if (slug.length + word.length >= SLUG_LENGTH) break;
    slug += `${word}-`;
  }
  return slug;
}
