import { readdirSync, readFileSync } from 'node:fs';

const TRAINING: URL = new URL('../../../packages/shared/reading/training/', import.meta.url);

export interface Example {
  /** The heading that it stands under. */
  question: string;
  label: string;
  text: string;
  /** The user's last message, and what was said before that. */
  user: string;
  earlier: string;
  /**
   * The number of its blind batch. Examples without one were written with knowledge of the reader, and are never held
   * out.
   */
  batch?: number;
}

/** The format is described in the folder's README. */
export function readExamples(): Example[] {
  const files = readdirSync(TRAINING).filter((file) => file.endsWith('.txt'));
  return files.sort().flatMap((file) => parseExamples(file, readFileSync(new URL(file, TRAINING), 'utf8')));
}

function parseExamples(file: string, content: string): Example[] {
  const number = /-(\d+)\.txt$/.exec(file)?.[1];
  const batch = number === undefined ? undefined : Number(number);
  const examples: Example[] = [];
  let [question, user, earlier, nextEarlier] = ['', '', '', ''];
  for (const [place, line] of content.split('\n').entries()) {
    if (line.trim() === '') continue;
    const [, label, written] = /^(##|\w+:) *(.*)$/.exec(line) ?? [];
    if (label === undefined || written === undefined) throw new Error(`${file}:${place + 1}: the line has no label`);
    const text = written.replaceAll('\\n', '\n').trim();
    if (label === '##') [question, user, earlier] = [text, '', ''];
    else if (label === 'K:') nextEarlier = text;
    else if (label === 'U:') [user, earlier, nextEarlier] = [text, nextEarlier, ''];
    else examples.push({ question, label: label.slice(0, -1), text, user, earlier, batch });
  }
  return examples;
}
