import { exactNumber, type JsonObject, tryParseExactJson } from '@rehearse/core';

const MAX_DEPTH = 64;
const SPACE = /\s*/y;
const NUMBER = /-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?(?![\w.])/iy;
const WORD = /[\p{L}_$][\p{L}\p{N}_$-]*/uy;
/** The last two are Gemma's quotation marks. */
const QUOTE = /"|'|<escape>|<\|"\|>/y;
const CONSTANTS = new Map<string, unknown>([
  ['true', true],
  ['True', true],
  ['false', false],
  ['False', false],
  ['null', null],
  ['None', null],
]);

/**
 * Reads values as models write them: JSON, and its Python and JavaScript spellings. It completes nothing, so a value
 * that is cut off is unreadable. Each method gives undefined for that, and leaves `at` where reading stopped.
 */
export class LiteralReader {
  constructor(
    private readonly text: string,
    public at: number = 0,
  ) {}

  /** Moves past the token, if it comes next. */
  take(token: string): boolean {
    this.match(SPACE);
    if (!this.text.startsWith(token, this.at)) return false;
    this.at += token.length;
    return true;
  }

  /** Moves past a sticky pattern, if it matches here. */
  match(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text) ?? undefined;
    this.at += found?.[0].length ?? 0;
    return found;
  }

  value(depth: number = 0): unknown {
    if (depth > MAX_DEPTH) return undefined;
    if (this.take('{')) return this.fields(':', '}', depth);
    if (this.take('[')) return this.sequence(']', () => this.value(depth + 1));
    if (this.take('(')) return this.sequence(')', () => this.value(depth + 1));
    const number = this.match(NUMBER);
    if (number !== undefined) return exactNumber(number[0]);
    const quote = this.match(QUOTE);
    return quote === undefined ? CONSTANTS.get(this.match(WORD)?.[0] ?? '') : this.quoted(quote[0]);
  }

  /** The rest of `{a: 1}` or of `f(a=1)`, after its opening bracket. */
  fields(separator: string, closing: string, depth: number = 0): JsonObject | undefined {
    const entries = this.sequence(closing, (): [string, unknown] | undefined => {
      const quote = this.match(QUOTE);
      const key = quote === undefined ? this.match(WORD)?.[0] : this.quoted(quote[0]);
      const value = key !== undefined && this.take(separator) ? this.value(depth + 1) : undefined;
      return key === undefined || value === undefined ? undefined : [key, value];
    });
    return entries && Object.fromEntries(entries);
  }

  private sequence<Item>(closing: string, readItem: () => Item | undefined): Item[] | undefined {
    const items: Item[] = [];
    while (!this.take(closing)) {
      const item = readItem();
      if (item === undefined) return undefined;
      items.push(item);
      if (!this.take(',')) return this.take(closing) ? items : undefined;
    }
    return items;
  }

  private quoted(quote: string): string | undefined {
    const start = this.at;
    const hasEscapes = quote.length === 1;
    while (this.at < this.text.length && !this.text.startsWith(quote, this.at)) {
      this.at += hasEscapes && this.text[this.at] === '\\' ? 2 : 1;
    }
    const body = this.text.slice(start, this.at);
    if (!this.take(quote)) return undefined;
    return hasEscapes ? unescaped(body) : body;
  }
}

function unescaped(body: string): string {
  return body.replace(/\\(u[\da-fA-F]{4}|.)/gs, (sequence: string, rest: string) =>
    rest === "'" ? rest : String(tryParseExactJson(`"${sequence}"`) ?? sequence),
  );
}

/** Parses the whole text as one value. Undefined if it is not one. */
export function parseLiteral(text: string): unknown {
  const reader = new LiteralReader(text);
  const value = reader.value();
  return text.slice(reader.at).trim() === '' ? value : undefined;
}
