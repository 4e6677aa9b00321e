import { InputError, isObject, type Problem } from '@rehearse/core';
import { isAlias, isMap, isScalar, isSeq, type Node, type Scalar, type YAMLMap } from 'yaml';
import { LIMITS, mebibytes } from '../limits.js';
import { lineOfEntry, rememberLines, rememberSpelling, setEntry, spellingOfEntry } from '../located.js';
import { processWide } from '../process-wide.js';
import { duplicateKey, tooDeep } from './problems.js';

/** Values that carry an anchor, or hold one that does. */
const anchorHolders = processWide('anchorHolders', new WeakSet<object>());

export function holdsAnchor(value: unknown): boolean {
  return typeof value === 'object' && value !== null && anchorHolders.has(value);
}

interface BuiltValue {
  value: unknown;
  /** With every alias expanded. */
  size: number;
  characters: number;
  /** How a scalar was written. */
  written?: string;
  depth: number;
}

/** Turns nodes into values, keeping their lines and counting what aliases expand to. */
export class ValueBuilder {
  private readonly anchors = new Map<string, BuiltValue>();
  private readonly problems: Problem[] = [];
  private aliasedValues = 0;
  private aliasedCharacters = 0;
  private anchorsSeen = 0;

  constructor(
    private readonly file: string,
    private readonly lineAt: (offset: number) => number,
  ) {}

  build(root: unknown): unknown {
    const { value, depth } = this.node(root);
    if (this.problems.length > 0) throw new InputError(this.problems);
    if (depth > LIMITS.depth) throw tooDeep({ file: this.file });
    return value;
  }

  private lineOf(node: unknown): number {
    return this.lineAt((node as Node | null)?.range?.[0] ?? 0);
  }

  private refuse(node: unknown, message: string, remedy: string): InputError {
    return new InputError([...this.problems, { file: this.file, line: this.lineOf(node), message, remedy }]);
  }

  private node(node: unknown): BuiltValue {
    if (isAlias(node)) return this.alias(node, node.source);
    const anchorsBefore = this.anchorsSeen;
    const built = this.content(node);
    const anchor = (node as Node | null)?.anchor;
    if (anchor !== undefined) {
      this.anchors.set(anchor, built);
      this.anchorsSeen++;
    }
    if (this.anchorsSeen > anchorsBefore && built.depth > 0) anchorHolders.add(built.value as object);
    return built;
  }

  private content(node: unknown): BuiltValue {
    if (isMap(node)) return this.mapping(node);
    if (!isSeq(node)) {
      const [value, written = ''] = isScalar(node) ? [scalarValue(node), node.source] : [null];
      return { value, written, size: 1, characters: written.length, depth: 0 };
    }
    const items = node.items.map((item) => this.node(item));
    const list = items.map((item) => item.value);
    rememberLines(
      list,
      node.items.map((item) => this.lineOf(item)),
    );
    for (const [index, item] of items.entries()) rememberSpelling(list, index, item.value, item.written);
    return containing(list, items);
  }

  private alias(node: Node, name: string): BuiltValue {
    const built = this.anchors.get(name);
    if (built === undefined) {
      const remedy = `define &${name} above it, or put text that starts with "*" in quotes`;
      throw this.refuse(node, `the alias *${name} has no finished anchor`, remedy);
    }
    this.aliasedValues += built.size;
    this.aliasedCharacters += built.characters;
    const excess = this.excessWith(built);
    if (excess === undefined) return built;
    throw this.refuse(node, `aliases expand to more than ${excess}`, 'put shared parts on the suite, not on each case');
  }

  private excessWith(built: BuiltValue): string | undefined {
    if (this.aliasedValues > LIMITS.aliasedValues) return `${LIMITS.aliasedValues.toLocaleString('en')} values`;
    if (built.characters > LIMITS.aliasBytes) return `${mebibytes(LIMITS.aliasBytes)} of text in one value`;
    return this.aliasedCharacters > LIMITS.fileBytes ? `${mebibytes(LIMITS.fileBytes)} of text` : undefined;
  }

  private mapping(node: YAMLMap): BuiltValue {
    const object = {};
    const lines = new Map<PropertyKey, number>();
    const parts: BuiltValue[] = [];
    const merged: unknown[] = [];
    for (const pair of node.items) {
      const key = this.node(pair.key);
      if (key.depth > 0)
        throw this.refuse(pair.key, 'a key must be plain text', 'put text that starts with "{" or "[" in quotes');
      const name = isScalar(pair.key) ? String(pair.key.source) : String(key.value);
      const line = this.lineOf(pair.key);
      const part = this.node(pair.value);
      parts.push({ ...part, characters: part.characters + name.length });
      if (name === '<<' && isScalar(pair.key) && pair.key.type === 'PLAIN') {
        const sources = [part.value].flat();
        if (!sources.every(isObject))
          throw this.refuse(pair.key, '"<<" can only merge mappings', 'give it an alias of one');
        merged.push(...sources);
        continue;
      }
      if (lines.has(name)) this.problems.push(duplicateKey(name, { file: this.file, line }));
      lines.set(name, line);
      setEntry(object, name, part.value);
      rememberSpelling(object, name, part.value, part.written);
    }
    for (const source of merged as object[]) {
      for (const [name, value] of Object.entries(source)) {
        if (lines.has(name)) continue;
        lines.set(name, lineOfEntry(source, name) ?? this.lineOf(node));
        setEntry(object, name, value);
        rememberSpelling(object, name, value, spellingOfEntry(source, name));
      }
    }
    rememberLines(object, lines);
    return containing(object, parts);
  }
}

function containing(value: object, parts: readonly BuiltValue[]): BuiltValue {
  return {
    value,
    size: parts.reduce((sum, part) => sum + part.size, 1),
    characters: parts.reduce((sum, part) => sum + part.characters, 0),
    depth: 1 + parts.reduce((deepest, part) => Math.max(deepest, part.depth), 0),
  };
}

function scalarValue(node: Scalar): unknown {
  // A long run of digits is a code or a phone number, and would lose its last digits as a number.
  const losesDigits = typeof node.value === 'number' && /^\d{16,}$/.test(node.source ?? '');
  return losesDigits ? node.source : node.value;
}
