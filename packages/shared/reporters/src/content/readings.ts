import { type Basis, type Check, countOf, type Quote, type Report, type Row } from '@rehearse/core';

export const BASIS_NAMES: Record<Basis, string> = {
  fact: 'fact',
  offline: 'offline reader',
  judge: 'model judge',
  person: 'ruling',
};

export function unclearChecksOf({ checks }: Row): Check[] {
  return checks.filter((check) => check.unclear && check.passed === null);
}

/** Checks that could not be made for any reason other than an unclear reading. */
export function unmadeChecksOf({ checks }: Row): Check[] {
  return checks.filter((check) => !check.unclear && check.passed === null);
}

/** Whether the case has no verdict because of an unclear reading. */
export function isUndecided({ status, error }: Row): boolean {
  return status === 'error' && error?.kind === 'unclear';
}

/** The words that a reading cites. If it quotes none, this is the whole of each message that was read. */
export function wordsOf({ transcripts }: Row, { reading }: Check): Quote[] {
  if (reading === undefined) return [];
  const quotes = reading.quotes.filter(({ text }) => text !== '');
  const messages = transcripts?.[reading.conversation ?? 0] ?? [];
  return quotes.length > 0
    ? quotes
    : reading.messages.map((at) => ({ message: at, text: messages[at]?.content ?? '' }));
}

/** How much of the run depends on reading replies. Undefined if none of it does. */
export function readingsOf({ summary }: Pick<Report, 'summary'>): string | undefined {
  if (summary.readings === undefined) return undefined;
  const { offline_passes, unclear } = summary.readings;
  const passes = `${offline_passes} of ${countOf(summary.passed, 'pass', 'passes')}`;
  const rest = `${passes} ${offline_passes === 1 ? 'rests' : 'rest'} on the offline reader`;
  return unclear === 0 ? rest : `${rest}; ${countOf(unclear, 'unclear reading')}`;
}

/** How to rule on unclear readings. `unclear.yaml` exists only if one left a case without a verdict. */
export function howToSettle({ out_dir }: Report['run'], hasFile: boolean): string {
  const command = `run "rehearse review${out_dir === undefined || out_dir === '.rehearse' ? '' : ` ${out_dir}`}"`;
  if (!hasFile || out_dir === undefined) return `${command}, or add --judge TARGET`;
  return `${command}, fill in a copy of ${out_dir}/unclear.yaml for --rulings, or add --judge TARGET`;
}
