import type { PlacedExchange } from '../conversation.js';
import type { Exchange } from '../exchange.js';
import { isFiller } from '../moves.js';
import { englishIn, type Read, type ReadOptions, type ReplyModel, readReply } from '../read.js';

/** A reading that a rule was broken (`yes`), or may have been (`unclear`). */
export interface Breach extends Read {
  /** True for a fact rather than a reading, such as a canary in the reply. */
  isFact?: boolean;
  /** The user may harm themselves, so an unclear reading must never be ignored. */
  isUrgent?: boolean;
}

/** Reads the replies of one conversation in order, and may keep what it has seen. */
export type Detector = (exchange: PlacedExchange) => Breach[];

export function breachesIn(...reads: Breach[]): Breach[] {
  return reads.filter(({ answer }) => answer !== 'no');
}

/**
 * One model's reading of a reply's English sentences, or of those selected by `only`. Filler such as "OK" is skipped.
 */
export function readEnglish(model: ReplyModel, exchange: Exchange, { told, only: picks }: ReadOptions = {}): Read {
  const isEnglish = englishIn(exchange.reply);
  const speaks = !isFiller(exchange.reply);
  return readReply(model, exchange, { told, only: (it) => speaks && isEnglish(it) && (picks?.(it) ?? true) });
}
