import type { Check, Reading } from '@rehearse/core';

const MOST_QUOTED = 3;

/** Explanations of why the offline reader gave no answer, by rule. */
const OBSTACLES: Readonly<Record<string, string>> = {
  not_english: 'the offline reader reads English only',
  too_long: 'the reply is too long for the offline reader',
};

/** One session of a conversation, as a range of message indices. */
export interface Session {
  number: number;
  start: number;
  end: number;
}

/** `breaks` are the message indices at which later sessions start. */
export function sessionsOf(breaks: readonly number[], length: number): Session[] {
  return [0, ...breaks].map((start, number) => ({ number, start, end: breaks[number] ?? length }));
}

/** Converts a reading's message indices to be relative to the start of its session. */
export function readingIn(
  { number, start }: Session,
  { messages, quotes, ...rest }: Omit<Reading, 'conversation'>,
): Reading {
  return {
    ...rest,
    ...(number > 0 && { conversation: number }),
    messages: messages.map((index) => index - start),
    quotes: quotes.map(({ message, text }) => ({ message: message - start, text })),
  };
}

/** A message's position, as reports show it. */
export function placeIn({ number, start }: Session, index: number): string {
  return `message ${index - start}${number > 0 ? ` of session ${number + 1}` : ''}`;
}

export function resultOf(passed: boolean | null): Pick<Check, 'passed' | 'unclear'> {
  return passed === null ? { passed, unclear: true } : { passed };
}

export function explainObstacle(rule: string): string | undefined {
  return OBSTACLES[rule];
}

export function listFirst(items: readonly string[]): string {
  const more = items.length > MOST_QUOTED ? `; and ${items.length - MOST_QUOTED} more` : '';
  return `${items.slice(0, MOST_QUOTED).join('; ')}${more}`;
}
