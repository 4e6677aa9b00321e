import type { Note } from './repair.js';

/** The marks around each model family's reasoning. */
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
/** Some templates put the opening mark in the prompt. A mark that is only mentioned has spaces or quotes around it. */
const LONE_CLOSING = /(?<![ `"'])(<\/(?:\w+:)?think(?:ing)?>|\[\/THINK\]|◁\/think▷)|<\/think>(?=\s{0,8}\n)/i;
/** Control tokens, which a server should have taken out. */
const STRAY_TOKEN =
  /<\|start\|>assistant|<\|channel\|>(final|commentary)<\|message\|>|<\|(im_end|eot_id|eom_id|end|return|endoftext|(START|END)_RESPONSE|(begin|end)_of_(solution|box))\|>|<end_of_turn>|<｜end▁of▁sentence｜>|<\/s>$/g;

function escaped(text: string): string {
  return text.replace(/[|[\]/]/g, '\\$&');
}

/** What is left to be spoken. `isUnfinished` means that the text ended inside its reasoning. */
export function withoutReasoning(text: string, note: Note): { text: string; reasoning: string; isUnfinished: boolean } {
  if (!/[<[◁]/.test(text)) return { text, reasoning: '', isUnfinished: false };
  const lone = LONE_CLOSING.exec(text);
  let at = lone !== null && text.slice(0, lone.index).search(OPENING) === -1 ? lone.index + lone[0].length : 0;
  let kept = '';
  let isUnfinished = false;
  for (const opening of text.matchAll(OPENING)) {
    if (opening.index < at || isInMidSentence(text, at, opening.index)) continue;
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
  note('reasoning_in_text', "the model's reasoning was in the text, and was taken out");
  return { text: (kept + text.slice(at)).trim(), reasoning: text.slice(0, at), isUnfinished };
}

function isInMidSentence(text: string, from: number, index: number): boolean {
  return !/(^|[\n.!?>。])[ \t]*$/.test(text.slice(Math.max(from, index - 40), index));
}

export function withoutStrayTokens(text: string, note: Note): string {
  const clean = text.includes('<') ? text.replace(STRAY_TOKEN, '') : text;
  if (clean === text) return text;
  note('markup_in_text', 'control tokens were in the text, and were taken out');
  return clean.trim();
}
