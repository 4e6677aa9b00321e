import { existsSync, readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { formatRulings, InputError, type Ruling } from '@rehearse/core';
import { writeAtomically } from '@rehearse/files';
import { decodeBytes } from '@rehearse/files/text';
import { type Document, isSeq, parseDocument, type YAMLSeq } from 'yaml';
import { readRulings } from '../reading/rulings-file.js';

/** Close to what `formatRulings` writes, so that a change shows in git as little more than itself. */
const STYLE = { lineWidth: 0, doubleQuotedAsJSON: true, flowCollectionPadding: false };

/**
 * Sets one ruling, and keeps the file's other entries, notes and comments. The file is read anew each time, because its
 * owner may edit it meanwhile, and is left alone when it is not valid.
 */
export function writeRuling(file: string, entry: Ruling): void {
  const exists = existsSync(file);
  const places = (exists ? readRulings(file) : []).flatMap(({ key }, at) => (key === entry.key ? at : []));
  if (places.length === 0 && entry.ruling === null) return;

  const saved = exists ? (decodeBytes(readFileSync(file)) ?? '') : '';
  const document: Document = parseDocument(saved.replaceAll('\r\n', '\n'));
  if (document.errors.length > 0)
    throw new InputError({ file, message: 'a ruling cannot be added to this file', remedy: 'save it as plain YAML' });
  for (const at of places) document.setIn(['rulings', at, 'ruling'], entry.ruling);
  if (places.length === 0) append(document, entry);

  const isJson = extname(file).toLowerCase() === '.json';
  const text = isJson ? `${JSON.stringify(document, null, 2)}\n` : document.toString(STYLE);
  writeAtomically(file, saved.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text, 'the rulings');
}

function append(document: Document, entry: Ruling): void {
  const fresh = parseDocument(formatRulings([entry]));
  const added = fresh.get('rulings') as YAMLSeq;
  const list = document.get('rulings', true);
  if (isSeq(list)) {
    list.items.push(...added.items);
    list.flow = false;
  } else if (list === undefined) {
    document.commentBefore ??= document.contents?.commentBefore ?? null;
    document.contents = fresh.contents;
  } else {
    const { comment, commentBefore } = list as Partial<YAMLSeq>;
    added.commentBefore = [commentBefore, comment].filter(Boolean).join('\n');
    document.set('rulings', added);
  }
}
