import { existsSync } from 'node:fs';
import { InputError, isObject, type JsonObject, type LoadContext, type Located, type Tool } from '@rehearse/core';
import { child, sourceOf } from '@rehearse/corpus';
import { Document, isMap, isSeq, parseDocument, visit } from 'yaml';
import { ToolboxCache } from '../load/toolbox.js';
import { manifest } from '../manifest.js';

const IMPORTED_LINE = /^# imported: (.*)$/gm;
const IMPORTED_NOTE = '# A case whose key is below is not imported again, even if it has been changed or removed.';
const KEYS_PER_LINE = 9;
const LONGEST_FLOW = 80;

/** The suite that an import adds to. Its text is only appended to, so edits, comments and layout are preserved. */
export interface SuiteFile {
  text: string;
  /** The keys of the cases that were imported before. */
  known: ReadonlySet<string>;
  tools?: readonly Tool[];
  /** Its tools are a list in the file, to which more can be added. */
  listsTools: boolean;
  system?: string;
}

export async function openSuiteFile(file: string, context: LoadContext): Promise<SuiteFile | undefined> {
  const text = existsSync(file) ? context.readText(file)?.text : undefined;
  if (text === undefined || text.trim() === '') return undefined;
  const document = context.read(file) as Located | undefined;
  if (document === undefined) return undefined;
  const { value } = document;
  if (!isObject(value) || (value.domain ?? manifest.name) !== manifest.name || !Array.isArray(value.cases)) {
    const message = `this is not a ${manifest.name} suite with a list of "cases", so nothing can be added to it`;
    throw new InputError({ file, message, remedy: 'give -o another file' });
  }
  const entry = child(document, 'tools');
  const ids = value.cases.flatMap((item) => (isObject(item) ? String(item.id).replace(/^\w+-/, '') : []));
  return {
    text,
    known: new Set([...ids, ...[...text.matchAll(IMPORTED_LINE)].flatMap(([, keys = '']) => keys.split(' '))]),
    tools: entry.value == null ? undefined : (await new ToolboxCache(context).open(entry, sourceOf(entry)))?.tools,
    listsTools: Array.isArray(entry.value),
    system: typeof value.system === 'string' ? value.system : undefined,
  };
}

/** YAML in which short lists and mappings stand on one line. */
export function yamlOf(value: unknown): string {
  const document = new Document(value, { aliasDuplicateObjects: false });
  visit(document, {
    Collection(_key, node, path): void {
      const json = path.length > 2 ? JSON.stringify(node) : undefined;
      if (json !== undefined && json.length <= LONGEST_FLOW && !json.includes('\\n')) node.flow = true;
    },
  });
  return document.toString({ lineWidth: 0 });
}

export function caseText(written: JsonObject, comment: readonly string[]): string {
  const lines = comment.map((line) => `# ${line.replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, ' ')}\n`);
  return lines.join('') + yamlOf([written]);
}

export function newSuite(settings: JsonObject, cases: readonly string[]): string {
  return `${yamlOf({ domain: manifest.name, ...settings })}cases:\n${cases.map((text) => indented(text, '  ')).join('\n')}`;
}

/** Adds items, given as YAML, to the end of a top-level list. */
export function withItems(text: string, key: string, items: readonly string[]): string {
  if (items.length === 0) return text;
  const document = parseDocument(text);
  const list = isMap(document.contents) ? document.contents.get(key, true) : undefined;
  if (!isSeq(list) || !list.range)
    throw new InputError(`"${key}" in the suite is not a plain list, so nothing can be added`);
  if (list.flow) {
    // Text cannot be appended to a list in brackets, so the YAML library rewrites the file, keeping its comments.
    for (const item of items) list.items.push(...(parseDocument(item).contents as typeof list).items);
    list.flow = false;
    return document.toString({ lineWidth: 0 });
  }
  const [start, end] = list.range;
  const indent = text.slice(text.lastIndexOf('\n', start) + 1, start);
  const head = text.slice(0, end).replace(/[ \t]*$/, '');
  const added = indented(items.join(key === 'cases' ? '\n' : ''), indent);
  return `${head}${head.endsWith('\n') ? '' : '\n'}${key === 'cases' ? '\n' : ''}${added}${text.slice(head.length)}`;
}

export function withImportedKeys(text: string, keys: readonly string[]): string {
  const lines = text.includes(IMPORTED_NOTE) || keys.length === 0 ? [] : ['', IMPORTED_NOTE];
  for (let at = 0; at < keys.length; at += KEYS_PER_LINE)
    lines.push(`# imported: ${keys.slice(at, at + KEYS_PER_LINE).join(' ')}`);
  return lines.length === 0 ? text : `${text.replace(/\n?$/, '\n')}${lines.join('\n')}\n`;
}

function indented(text: string, indent: string): string {
  return text
    .split('\n')
    .map((line) => (line === '' ? line : indent + line))
    .join('\n');
}
