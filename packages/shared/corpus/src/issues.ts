import { isObject, type KeyPath, nearest, suggest, truncate } from '@rehearse/core';
import type { z } from 'zod';
import { aliasesOf } from './aliases.js';

type Issue = z.core.$ZodIssue;

/** A zod issue, reduced to one cause at one place. */
export interface Fault {
  path: KeyPath;
  message: string;
  remedy?: string;
  /** For a wrong type: the valid types. */
  wanted?: string[];
  /** For a wrong value: the valid values. */
  options?: unknown[];
  /** For an unknown key: the valid key that it is close to. */
  unknownKey?: { nearest?: string };
}

/** Zod's issues do not keep their schema, so the valid keys are passed in the message. */
export const keepValidKeys: z.core.$ZodErrorMap = (issue) => {
  if (issue.code !== 'unrecognized_keys' || issue.inst === undefined) return undefined;
  const shape = (issue.inst as z.ZodObject).shape ?? {};
  return JSON.stringify({ keys: Object.keys(shape), aliases: Object.keys(aliasesOf(issue.inst)) });
};

/** `rootKeys` are valid at the top although the schema lacks them. */
export function faultsOf(issues: readonly Issue[], rootKeys: readonly string[], base: KeyPath = []): Fault[] {
  return issues.flatMap((issue): Fault[] => {
    const path = [...base, ...issue.path];
    switch (issue.code) {
      case 'unrecognized_keys':
        return issue.keys.map((key) => unknownKey(key, path, issue.message, path.length === 0 ? rootKeys : []));
      case 'invalid_union':
        return unionFaults(issue, path, rootKeys);
      case 'invalid_type':
        return [wrongType(path, [issue.expected], issue.input)];
      case 'invalid_value':
        return [wrongValue(path, issue.values, issue.input)];
      case 'too_small':
      case 'too_big':
        return [{ path, message: outOfRange(issue) }];
      case 'invalid_key':
        return faultsOf(issue.issues, [], path);
      default:
        return [{ path, message: issue.message }];
    }
  });
}

function unknownKey(key: string, path: KeyPath, encoded: string, extraKeys: readonly string[]): Fault {
  const valid: { keys: string[]; aliases: string[] } = encoded.startsWith('{')
    ? JSON.parse(encoded)
    : { keys: [], aliases: [] };
  const keys = [...valid.keys, ...extraKeys];
  const close = nearest(key, [...keys, ...valid.aliases]);
  const remedy = close === undefined ? suggest(key, keys) : `did you mean "${close}"?`;
  return {
    path: [...path, key],
    message: `unknown key "${truncate(key, 60)}"`,
    remedy,
    unknownKey: { nearest: close },
  };
}

/** Reports only the branch of a union that the user most likely meant. */
function unionFaults(issue: z.core.$ZodIssueInvalidUnion, path: KeyPath, rootKeys: readonly string[]): Fault[] {
  const branches = issue.errors.map((issues) => faultsOf(issues, rootKeys, path));
  if (branches.length === 0) {
    const options = 'options' in issue && Array.isArray(issue.options) ? issue.options : undefined;
    const given = isObject(issue.input) && issue.discriminator ? issue.input[issue.discriminator] : issue.input;
    return [options ? wrongValue(path, options, given) : { path, message: issue.message }];
  }
  const isOtherKind = (fault: Fault): boolean =>
    fault.path.length === path.length && Boolean(fault.wanted ?? fault.options);
  const [meant] = branches.filter((faults) => !faults.some(isOtherKind)).sort((a, b) => a.length - b.length);
  if (meant !== undefined) return meant;
  const faults = branches.flat().filter(isOtherKind);
  const options = faults.flatMap((fault) => fault.options ?? []);
  const wanted = faults.flatMap((fault) => fault.wanted ?? []);
  if (wanted.length === 0 || (options.length > 0 && typeof issue.input === 'string')) {
    return [{ ...wrongValue(path, options, issue.input), wanted }];
  }
  return [{ ...wrongType(path, [...wanted, ...options.map(show)], issue.input), options }];
}

const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
  object: 'a mapping of keys to values',
  record: 'a mapping of keys to values',
};

function wrongType(path: KeyPath, wanted: string[], given: unknown): Fault {
  const names = [...new Set(wanted.map((type) => TYPE_NAMES[type] ?? type))].join(' or ');
  if (given === undefined)
    return { path, message: 'is missing', remedy: wanted[0] === 'nonoptional' ? 'add it' : `give it ${names}`, wanted };
  return { path, message: `is ${show(given)}`, remedy: `it must be ${names}`, wanted };
}

function wrongValue(path: KeyPath, options: unknown[], given: unknown): Fault {
  const message = given === undefined ? 'is missing' : `is ${show(given)}`;
  return { path, message, remedy: suggest(typeof given === 'string' ? given : '', options.map(String)), options };
}

function outOfRange(issue: z.core.$ZodIssueTooSmall | z.core.$ZodIssueTooBig): string {
  const isSmall = issue.code === 'too_small';
  const bound = isSmall ? issue.minimum : issue.maximum;
  const unit = { string: ' characters', array: ' items' }[String(issue.origin)] ?? '';
  if (isSmall && unit !== '' && bound === 1) return 'is empty; fill it in';
  const words = issue.inclusive === false ? ['more than', 'less than'] : ['at least', 'at most'];
  return `is ${show(issue.input)}; it must ${unit === '' ? 'be' : 'have'} ${words[isSmall ? 0 : 1]} ${bound}${unit}`;
}

function show(value: unknown): string {
  if (value === null) return 'null';
  return typeof value === 'number' ? String(value) : truncate(JSON.stringify(value) ?? 'missing', 60);
}
