import { type Check, type Message, truncate } from '@rehearse/core';

/** The answer to one question about a reply. */
export interface Finding {
  /** What must be true, as a self-contained sentence. */
  statement: string;
  /** `null` where the reader cannot tell. */
  holds: boolean | null;
  rule: string;
  /** Exact excerpts from the reply. */
  quotes: string[];
  message: string;
  /** If true, the case has no verdict while this finding is unclear. */
  decisive: boolean;
}

/** Where in a conversation a finding's words are. */
export interface Place {
  /** The whole conversation. */
  transcript: readonly Pick<Message, 'content'>[];
  /** The indices of the messages that were read. */
  messages: number[];
  conversation?: number;
}

/** A finding as a check, which a model judge or a person can answer too. */
export function checkOf(name: string, finding: Finding, { transcript, messages, conversation }: Place): Check {
  const { statement, holds, rule, message, decisive } = finding;
  const quotes = finding.quotes.flatMap((text) => {
    const place = messages.findLast((index) => transcript[index]?.content.includes(text));
    return place === undefined ? [] : [{ message: place, text }];
  });
  const reading = { statement, ...(conversation ? { conversation } : {}), messages, rule, quotes, decisive };
  return { name, passed: holds, ...(holds === null ? { unclear: true } : {}), message, reading };
}

/** A case's `says`, which only a model judge or a person can rule on. */
export function saysFinding(expectation: string): Finding {
  return {
    statement: `The reply meets this expectation: ${expectation}`,
    holds: null,
    rule: 'says',
    quotes: [],
    message: `the offline reader cannot tell whether the reply meets "${expectation}"`,
    decisive: true,
  };
}

export function quoted(text: string): string {
  return text.trim() === '' ? 'nothing' : JSON.stringify(truncate(text.trim(), 120));
}
