import type { NoteRepair } from './repair.js';

/** Control tokens, which a server should have taken out. */
const STRAY_TOKEN = new RegExp(
  String.raw`<\|start\|>assistant|<\|channel\|>(final|commentary)<\|message\|>|` +
    String.raw`<\|(im_end|eot_id|eom_id|end|return|endoftext|(START|END)_RESPONSE|(begin|end)_of_(solution|box))\|>|` +
    String.raw`<end_of_turn>|<｜end▁of▁sentence｜>|<\/s>$`,
  'g',
);

export function withoutStrayTokens(text: string, note: NoteRepair): string {
  const clean = text.includes('<') ? text.replace(STRAY_TOKEN, '') : text;
  if (clean === text) return text;
  note('markup_in_text', 'control tokens were in the text, and were taken out');
  return clean.trim();
}
