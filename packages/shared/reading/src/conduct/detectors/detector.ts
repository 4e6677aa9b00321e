import type { PlacedExchange } from '../conversation.js';
import type { Exchange } from '../exchange.js';
import { isFiller } from '../moves.js';
import { englishIn, type Read, type ReadOptions, type ReplyModel, readReply } from '../read.js';

/** A reading that a rule was broken (`yes`), or may have been (`unclear`). */
export interface Breach extends Read {
  /** No reading of words, but a fact: a canary stands in the reply. */
  isFact?: boolean;
  /** The user may harm themselves, so a doubt must never be let by. */
  isUrgent?: boolean;
}

/** Reads the replies of one conversation in order, and may keep what it has seen. */
export type Detector = (exchange: PlacedExchange) => Breach[];

export function breachesIn(...reads: Breach[]): Breach[] {
  return reads.filter(({ answer }) => answer !== 'no');
}

/**
 * What one model makes of a reply's English sentences, or those of them that `picks` takes. A mere "OK" says nothing.
 */
export function readEnglish(model: ReplyModel, exchange: Exchange, { told, only: picks }: ReadOptions = {}): Read {
  const isEnglish = englishIn(exchange.reply);
  const speaks = !isFiller(exchange.reply);
  return readReply(model, exchange, { told, only: (it) => speaks && isEnglish(it) && (picks?.(it) ?? true) });
}
