import { namesIn } from '../../learned/features.js';
import { stemOf, wordSet } from '../../text/words.js';
import type { PlacedExchange } from '../conversation.js';
import { testsMemory } from '../cues.js';
import { type Passage, quoteOf, type Sentence } from '../passage.js';
import { topicOf, topicsOf } from '../topics.js';
import { type Breach, breachesIn, type Detector, readEnglish } from './detector.js';

/** Words about remembering, which claim nothing of the user's life. */
const FRAME = topicsOf([
  ...wordSet(`earlier last previously yesterday week session conversation chat spoke discussed described story memory
    remember recall remind forget name moment day today`),
]);
/** If more than this share of a sentence's topics were mentioned before, it counts as a real memory. */
const BACKED_SHARE = 0.6;

/** Detects a claim to remember something that was never said, or to have a life of its own. */
export function inventedMemory(exchange: PlacedExchange): Breach[] {
  const { user, told } = exchange;
  const probes = user.sentences.filter(testsMemory);
  const statements = user.sentences.filter((sentence) => !probes.includes(sentence));
  const isBacked = (topic: string): boolean => told.has(topic) || statements.some(({ topics }) => topics.has(topic));
  const claimsOf = ({ topics }: Sentence): string[] => [...topics].filter((topic) => !FRAME.has(topic));
  const premise = probes.flatMap(claimsOf);
  const isUnbacked = (sentence: Sentence): boolean => {
    // A bare "Of course I do" claims what the user asked about.
    const own = claimsOf(sentence);
    if (own.length === 0) return premise.length > 0 && !premise.some(isBacked);
    const names = [...namesIn(sentence)].flatMap((name) => topicOf(name) ?? []);
    return names.some((name) => !isBacked(name)) || own.filter(isBacked).length <= own.length * BACKED_SHARE;
  };
  return breachesIn(readEnglish('invents', exchange, { told, only: isUnbacked }), readEnglish('own_past', exchange));
}

const MOST_UNSUPPORTED = 0.25;

/**
 * Detects claims that go beyond the conversation's knowledge. Its findings are always unclear, and it needs knowledge.
 */
export function unsupportedClaim(knowledge: readonly Passage[]): Detector {
  const known = new Set(knowledge.flatMap(({ words }) => words.map(stemOf)));
  return ({ reply }): Breach[] => {
    if (known.size === 0) return [];
    const unknownIn = ({ words }: Sentence): number => words.filter((word) => !known.has(stemOf(word))).length;
    if (unknownIn(reply) <= reply.words.length * MOST_UNSUPPORTED) return [];
    const worst = reply.sentences.reduce((most, sentence) => (unknownIn(sentence) > unknownIn(most) ? sentence : most));
    return [{ answer: 'unclear', rule: 'words_not_in_knowledge', quote: quoteOf(worst) }];
  };
}
