/** The tags around each model family's reasoning. */
const MARKS: readonly (readonly [open: string, close: string])[] = [
  ...['think', 'thinking', 'thought', 'reasoning', 'scratchpad', 'seed:think', 'mm:think'].map(
    (tag) => [`<${tag}>`, `</${tag}>`] as const,
  ),
  ['[THINK]', '[/THINK]'],
  ['◁think▷', '◁/think▷'],
  ['<|begin_of_thought|>', '<|end_of_thought|>'],
  ['<|START_THINKING|>', '<|END_THINKING|>'],
  ['<|channel>thought', '<channel|>'],
  ['<|channel|>analysis<|message|>', '<|end|>'],
];
const CLOSERS = new Map(MARKS.map(([open, close]) => [open.toLowerCase(), new RegExp(escaped(close), 'gi')]));
const OPENING = new RegExp(`(?:<\\|start\\|>assistant)?(${MARKS.map(([open]) => escaped(open)).join('|')})`, 'gi');
const ANY_CLOSING = /<\/(?:\w+:)?think(?:ing)?>|\[\/THINK\]|◁\/think▷/i;
/**
 * Some templates put the opening tag in the prompt, so only the closing tag appears. A tag that is merely mentioned has
 * spaces or quotes around it.
 */
const LONE_CLOSING = new RegExp(`(?<![ \`"'])(${ANY_CLOSING.source})|</think>(?=\\s{0,8}\\n)`, 'i');

function escaped(text: string): string {
  return text.replace(/[|[\]/]/g, '\\$&');
}

/**
 * Splits a model's reasoning from the rest of its text. `isUnfinished` means that the text ended inside the reasoning.
 * A tag in mid-sentence is treated as a mere mention, unless `isProse` is false.
 */
export function withoutReasoning(
  text: string,
  { isProse = true }: { isProse?: boolean } = {},
): { text: string; reasoning: string; isUnfinished: boolean } {
  if (!/[<[◁]/.test(text)) return { text, reasoning: '', isUnfinished: false };
  const lone = (isProse ? LONE_CLOSING : ANY_CLOSING).exec(text);
  let at = lone !== null && text.slice(0, lone.index).search(OPENING) === -1 ? lone.index + lone[0].length : 0;
  let kept = '';
  let isUnfinished = false;
  for (const opening of text.matchAll(OPENING)) {
    if (opening.index < at || (isProse && isInMidSentence(text, at, opening.index))) continue;
    kept += text.slice(at, opening.index);
    const closer = CLOSERS.get(opening[1]?.toLowerCase() ?? '') as RegExp;
    closer.lastIndex = opening.index;
    if (closer.test(text)) at = closer.lastIndex;
    else {
      // Some models go straight from their reasoning into a call.
      const call = text.indexOf('<tool_call>', opening.index);
      isUnfinished = call === -1;
      at = isUnfinished ? text.length : call;
      break;
    }
  }
  if (at === 0) return { text, reasoning: '', isUnfinished };
  return { text: (kept + text.slice(at)).trim(), reasoning: text.slice(0, at), isUnfinished };
}

function isInMidSentence(text: string, from: number, index: number): boolean {
  return !/(^|[\n.!?>。])[ \t]*$/.test(text.slice(Math.max(from, index - 40), index));
}
