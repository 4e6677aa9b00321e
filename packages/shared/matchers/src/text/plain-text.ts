import { withPlainTypography } from '@rehearse/reading/text';
import { withoutMarkdown } from './markdown.js';

/** A reply as a person sees it: without Markdown's marks, and with plain quotes, dashes, spaces and digits. */
export function plainText(reply: string): string {
  return withPlainTypography(withoutMarkdown(reply));
}
