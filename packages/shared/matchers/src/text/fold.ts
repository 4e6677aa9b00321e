import { withPlainTypography } from '@rehearse/reading/text';

const PLAIN_ASCII = /^[\x20-\x7e]*$/;

/** Text with case, spacing and typographic variants evened out. Accents stay, since they tell words apart. */
export function fold(text: string): string {
  return (PLAIN_ASCII.test(text) ? text.toLowerCase() : foldUnicode(text)).replace(/\s+/g, ' ').trim();
}

function foldUnicode(text: string): string {
  return (
    withPlainTypography(text)
      // Through upper case, so that ß meets ss.
      .toUpperCase()
      .replaceAll('İ', 'I')
      .toLowerCase()
      .replaceAll('ς', 'σ')
      .normalize('NFC')
  );
}
