const PLAIN_ASCII = /^[\t-\r\x20-\x7e]*$/;
/** Full-width forms, ligatures, the ellipsis, ℃ and ℉, and the bold and italic alphabets of mathematics. */
const STYLED = /[\uff01-\uffef\ufb00-\ufb06\u2026\u2103\u2109\u{1d400}-\u{1d7ff}]+/gu;
/** Invisible characters, and the combining keycap. */
const INVISIBLE = /\p{Default_Ignorable_Code_Point}|\u20e3/gu;
/** Thousands separated by a no-break space, or by an apostrophe as in Switzerland. */
const GROUPED_DIGITS = /(?<![\d.,])[1-9]\d{0,2}(?:[\u00a0\u2007\u2009\u200a\u202f’]\d{3})+(?!\d)/g;
const FRACTION = /(?:(?<![\d.,])(\d{1,15})\p{Zs}?)?([¼-¾⅐-⅞])/gu;

/** Replaces typographic characters with plain keyboard ones, wherever the meaning stays the same. */
export function withPlainTypography(text: string): string {
  if (PLAIN_ASCII.test(text)) return text;
  return (
    text
      .replace(INVISIBLE, '')
      .replace(STYLED, (styled) => styled.normalize('NFKC'))
      .replace(GROUPED_DIGITS, (digits) => digits.replace(/\D/g, ','))
      .replace(FRACTION, decimalOf)
      .replace(/\p{Zs}/gu, ' ')
      .replace(/[‘’‚‛ʼ′]/g, "'")
      .replace(/[“”„‟«»″]/g, '"')
      .replace(/(?<=\d ?)[º˚]/g, '°')
      // A true minus sign may be followed by a space, unless it is a subtraction.
      .replace(/(?<![\d)] ?)\u2212 (?=\d)/g, '-')
      // A long dash is a minus sign only at the start of a word. Elsewhere it separates clauses.
      .replace(/(?<=^|[\s(])[—―](?=[$€£]?\d)/g, '-')
      .replace(/[\u2010-\u2013\u2212\ufe63\u02d7\u2796]/g, '-')
      .normalize('NFC')
  );
}

function decimalOf(_written: string, whole: string | undefined, fraction: string): string {
  const [above = 0, below = 1] = fraction.normalize('NFKC').split('⁄').map(Number);
  return String(Number((Number(whole ?? 0) + above / below).toFixed(3)));
}
