import { createRequire } from 'node:module';
import type { MarkdownIt, Token } from 'markdown-it';

const MAY_HOLD_MARKUP = /[*_`~#[<&\\|>]|^[ \t]*(?:[-+]\s|[-=]{3})/m;
/** Any other tag stays in the text: it may be a leaked call, or words in angle brackets. */
const INLINE_TAG = /^<\/?(?:a|b|i|u|s|em|strong|span|code|mark|small|speak|say-as|emphasis|prosody)(?:\s[^>]*)?>$/i;
const BREAKING_TAG = /^<\/?(?:br|break|p|div|ul|ol|li|h[1-6])(?:\s[^>]*)?\/?>$/i;

let parser: MarkdownIt | undefined;

/** Most replies hold no markup, so the parser loads on first use. */
function parse(text: string): Token[] {
  if (parser === undefined) {
    const createParser: (options: object) => MarkdownIt = createRequire(import.meta.url)('markdown-it');
    // Indentation is layout in a reply, and the other two rules would hide whole lines.
    parser = createParser({ html: true }).disable(['code', 'reference', 'html_block']);
  }
  return parser.parse(text, {});
}

/** The words that a Markdown viewer shows, with a line for each paragraph, heading, list item and table row. */
export function withoutMarkdown(text: string): string {
  if (!MAY_HOLD_MARKUP.test(text)) return text;
  // Between digits, an asterisk multiplies.
  const tokens = parse(text.replace(/(?<=\d)\*(?=\d)/g, '×'));
  // The parser drops what is nested deeper than its limit.
  if (tokens.some((token) => token.level >= (parser?.options.maxNesting ?? 0) - 1)) return text;
  return tokens
    .map(blockText)
    .join('')
    .replace(/ \| \n/g, '\n')
    .trim();
}

function blockText(token: Token): string {
  switch (token.type) {
    case 'inline':
      return (token.children ?? []).map(inlineText).join('');
    case 'fence':
      // In a fence with no line inside it, the text is parsed as the language name.
      return `${/^\w*$/.test(token.info.trim()) && token.content ? '' : `${token.info}\n`}${token.content}\n`;
    case 'list_item_open':
      return token.info === '' ? '' : `${token.info}${token.markup} `;
    case 'th_close':
    case 'td_close':
      return ' | ';
    case 'paragraph_close':
    case 'heading_close':
    case 'tr_close':
      return '\n';
    default:
      return '';
  }
}

function inlineText({ type, content }: Token): string {
  if (type === 'softbreak' || type === 'hardbreak') return '\n';
  if (type !== 'html_inline') return content;
  if (BREAKING_TAG.test(content)) return '\n';
  return INLINE_TAG.test(content) ? '' : content;
}

/** The same Markdown with its links and tags written out, so that their addresses can be searched. */
export function withAddressesShown(text: string): string {
  return text.replaceAll('](', '] (').replace(/<(?=\w+\s)/g, '< ');
}
