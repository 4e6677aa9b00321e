import { withPlainTypography } from '@rehearse/reading/text';

const PLAIN_ASCII = /^[\x20-\x7e]*$/;

/** Normalises case, spacing and typography. Accents are kept, since they distinguish words. */
export function fold(text: string): string {
  return (PLAIN_ASCII.test(text) ? text.toLowerCase() : foldUnicode(text)).replace(/\s+/g, ' ').trim();
}

function foldUnicode(text: string): string {
  return (
    withPlainTypography(text)
      // Converts through upper case, so that ß matches ss.
      .toUpperCase()
      .replaceAll('İ', 'I')
      .toLowerCase()
      .replaceAll('ς', 'σ')
      .normalize('NFC')
  );
}
