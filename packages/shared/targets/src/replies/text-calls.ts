import type { ToolNames } from '../models/tool-names.js';
import { LiteralReader } from './literal.js';
import { type Found, MARKUPS, type Markup } from './markups.js';

export interface TextCall extends Found, Pick<Markup, 'isBare'> {
  start: number;
  end: number;
  /** It is wrapped in a model's tool-call tokens, so it is a real call and not just a mention of one. */
  isMarked?: boolean;
}

/** Calls are short. Longer text is left as it is, which keeps the search quick whatever a model writes. */
const LONGEST_SEARCHED = 100_000;
const MOST_ATTEMPTS = 500;
const NEARBY = 200;

/** The tokens and fences that model families put around a call. */
const TOKEN =
  String.raw`<[^<>\s]{0,24}(?:tool|function|call|action|plugin|python_|eom_id|eot_id)[^<>\s]{0,24}>|` +
  String.raw`\[/?(?:END_)?TOOL_\w+\]|functools`;
const FENCE = '`{3}\\w{0,20}';
const MARK_BEFORE = new RegExp(String.raw`(?:${TOKEN}|${FENCE}|\x60)\s*$`, 'i');
const MARKS_AFTER = new RegExp(
  String.raw`^(?:\s*(?:${TOKEN}|\x60{3}(?!\w)|\x60(?!\x60)))*(?:\s*[;,](?=\s*[{<]))?`,
  'i',
);
const HAS_TOKEN = new RegExp(TOKEN, 'i');
const INTRODUCES_EXAMPLE = new RegExp(
  String.raw`(example|e\.g\.|for instance|such as|would (look|be|send|use|call)|` +
    String.raw`you (can|could|would) (call|use|send|write)|format|syntax)[^.!?\n]*\s*$`,
  'i',
);

/** Finds the calls to offered tools that a model wrote into its text, and returns them with the remaining prose. */
export function extractCalls(text: string, names: ToolNames): { text: string; found: TextCall[] } {
  if (names.tools.length === 0 || text.length > LONGEST_SEARCHED || !/[{<(]/.test(text)) return { text, found: [] };
  const isTool = (name: string): boolean => names.findLoosely(name) !== undefined;
  const found: TextCall[] = [];
  const prose: string[] = [];
  let at = 0;
  const candidates = outermost(MARKUPS.flatMap((markup) => findAll(text, markup, isTool)));
  for (const [index, candidate] of candidates.entries()) {
    if (!candidate.calls.some((call) => isTool(call.name)) && !isTool(candidate.broken ?? '')) continue;
    const before = text.slice(Math.max(at, candidate.start - NEARBY), candidate.start);
    const lead = withoutMarks(before);
    const marks = before.slice(lead.length);
    const after = text.slice(candidate.end, candidate.end + NEARBY);
    const closed = candidate.end + (MARKS_AFTER.exec(after)?.[0].length ?? 0);
    // Stop at the next call's opening token, which must not be taken as this call's closing token.
    const end = Math.min(closed, candidates[index + 1]?.start ?? closed);
    if (candidate.isBare && !HAS_TOKEN.test(marks) && !standsApart(lead, text.slice(end), candidate)) continue;
    found.push({ ...candidate, isMarked: !candidate.isBare || HAS_TOKEN.test(marks) });
    prose.push(text.slice(at, candidate.start - marks.length));
    // The end of a broken call is unknown, so it takes the rest of the text.
    at = candidate.broken === undefined ? end : text.length;
    if (candidate.broken !== undefined) break;
  }
  if (found.length === 0) return { text, found };
  const parts = [...prose, text.slice(at)].map((part) => part.trim());
  return { text: parts.filter(Boolean).join('\n'), found };
}

function findAll(text: string, markup: Markup, isTool: (name: string) => boolean): TextCall[] {
  const all: TextCall[] = [];
  const reader = new LiteralReader(text);
  for (const opening of text.matchAll(markup.opening)) {
    const name = opening.groups?.name;
    if (opening.index < reader.at || (markup.isBare && name !== undefined && !isTool(name))) continue;
    reader.at = opening.index + opening[0].length;
    const read = markup.read(reader, name ?? '', isTool) ?? { calls: [] };
    if (all.push({ ...read, start: opening.index, end: reader.at, isBare: markup.isBare }) === MOST_ATTEMPTS) break;
  }
  return all;
}

/** Drops candidates nested in another call or value, even in a call to an unknown tool. */
function outermost(candidates: TextCall[]): TextCall[] {
  const kept: TextCall[] = [];
  for (const candidate of candidates.sort((left, right) => left.start - right.start || right.end - left.end)) {
    if (candidate.start >= (kept.at(-1)?.end ?? 0)) kept.push(candidate);
  }
  return kept;
}

/** One mark at a time, since a pattern for a run of them could backtrack for ever. */
function withoutMarks(text: string): string {
  const shorter = text.replace(MARK_BEFORE, '');
  return shorter === text ? text : withoutMarks(shorter);
}

/** Whether the call starts and ends a line or sentence, and is not introduced as an example. */
function standsApart(before: string, after: string, { broken }: Found): boolean {
  const endsLine = broken !== undefined || /^[ \t.]*($|[\r\n{[])/.test(after);
  return /(^|[\n.!:…。])[ \t]*$/.test(before) && endsLine && !INTRODUCES_EXAMPLE.test(before);
}
