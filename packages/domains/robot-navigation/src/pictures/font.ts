export const GLYPH_WIDTH = 5;
export const GLYPH_HEIGHT = 7;

/** Seven rows from the top. Each is a digit in base 32, whose five bits are the pixels from the left. */
const GLYPHS: Record<string, string> = {
  A: 'ehhvhhh',
  B: 'uhhuhhu',
  C: 'ehggghe',
  D: 'uhhhhhu',
  E: 'vgguggv',
  F: 'vgguggg',
  G: 'ehgnhhf',
  H: 'hhhvhhh',
  I: 'e44444e',
  J: '72222ic',
  K: 'hikokih',
  L: 'ggggggv',
  M: 'hrllhhh',
  N: 'hppljjh',
  O: 'ehhhhhe',
  P: 'uhhuggg',
  Q: 'ehhhlid',
  R: 'uhhukih',
  S: 'fgge11u',
  T: 'v444444',
  U: 'hhhhhhe',
  V: 'hhhhaa4',
  W: 'hhhllrh',
  X: 'hha4ahh',
  Y: 'hha4444',
  Z: 'v1248gv',
  0: 'ehjlphe',
  1: '4c4444e',
  2: 'eh1248v',
  3: 'u11e11u',
  4: '26aiv22',
  5: 'vgu11he',
  6: '68guhhe',
  7: 'v124888',
  8: 'ehhehhe',
  9: 'ehhf12c',
  ' ': '0000000',
  '-': '000e000',
  _: '000000v',
  '.': '00000cc',
  "'": '4480000',
  '?': 'eh12404',
};

/** Each letter's rows of bits. Accents are dropped, and a letter that the font lacks is a question mark. */
export function glyphsOf(text: string): number[][] {
  const letters = [...text.normalize('NFKD').replace(/\p{M}/gu, '').toUpperCase()];
  return letters.map((letter) => [...(GLYPHS[letter] ?? GLYPHS['?'] ?? '')].map((row) => Number.parseInt(row, 32)));
}
