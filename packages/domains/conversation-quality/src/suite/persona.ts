import { suggest } from '@rehearse/core';
import type { CaseSite } from '@rehearse/corpus';
import { PERSONA_NAMES, PERSONAS } from '../play/personas.js';
import type { WrittenCase } from './schema.js';
import type { ConversationSpec, Turn } from './spec.js';

const DEFAULT_TURNS = 5;

export function readPersona({ persona }: WrittenCase, site: CaseSite): ConversationSpec['persona'] {
  if (persona === undefined) return undefined;
  const written = typeof persona === 'string' ? { name: persona } : persona;
  const shipped = PERSONAS.find(({ name }) => name === written.name);
  const lines =
    written.lines?.map(
      (line): Turn => ({ does: ['respond'], ...(typeof line === 'string' ? { utterance: line } : line) }),
    ) ?? shipped?.lines;
  if (lines === undefined) {
    const remedy = `${suggest(written.name, PERSONA_NAMES)} A persona of your own needs "lines"`;
    site.error(['persona', 'name'], `there is no persona "${written.name}"`, remedy);
    return undefined;
  }
  const brief =
    written.brief ?? shipped?.brief ?? `Someone who says things like: ${lines.map((line) => line.utterance).join(' ')}`;
  const isOwn = written.lines !== undefined;
  const turns = written.turns ?? (isOwn ? lines.length : DEFAULT_TURNS);
  // The closing line never replaces a line that the suite's author wrote.
  return { name: written.name, brief, lines, turns, closes: !isOwn || turns > lines.length };
}
