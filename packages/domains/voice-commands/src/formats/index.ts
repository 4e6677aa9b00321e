import type { CaseDraft, LoadContext, SuiteSource } from '@rehearse/core';
import type { VoiceCase } from '../spec.js';
import { formatOf } from './recognise.js';

/** Undefined for a file that is not in a third-party format. */
export async function loadOutsideFormat(
  { document }: SuiteSource,
  context: LoadContext,
): Promise<CaseDraft<VoiceCase>[] | undefined> {
  const format = formatOf(document.value);
  if (format === 'bfcl') return (await import('./bfcl/load.js')).loadBfcl(document, context);
  return format && (await import('./home-assistant/load.js')).loadIntentTests(document, context);
}
