import { isObject, type JsonObject, type LoadContext, type SuiteSource } from '@rehearse/core';
import { type Fields, validateCall } from '@rehearse/matchers';
import type { Scope } from '../load/expectation.js';
import { TURN_KEYS, type WrittenCase } from '../load/schema.js';
import type { Rule } from '../spec.js';
import { corpusRule } from './corpus-rule.js';
import { parsingRule } from './parsing-rule.js';

/** Reads a case as Jarvis would. A case that Jarvis could not read is judged by Rehearse's own rules. */
export type JarvisReader = (written: WrittenCase, scope: Scope) => { written: WrittenCase; rule?: Rule };

const JARVIS_KEYS: readonly string[] = ['utterance', 'audio', 'tool', 'args'];
const OUR_KEYS: readonly (keyof WrittenCase)[] = [
  ...TURN_KEYS.filter((key) => !JARVIS_KEYS.includes(key)),
  'turns',
  'verify_response_contains',
  'verify_response_not_contains',
];

export async function createJarvisReader(suite: SuiteSource, context: LoadContext): Promise<JarvisReader> {
  const asPython = (await import('./yaml-1-1.js')).readAsYaml11(suite, context);
  const pythonCases = new Map(suite.cases.map((located, index) => [located, asPython[index]]));

  return (written, scope) => {
    if (OUR_KEYS.some((key) => written[key] !== undefined)) return { written };
    const { located } = scope.site;
    const { tool } = written;
    if (!tool) return { written: { ...written, tool: null, args: undefined }, rule: corpusRule({}) };
    const args = written.args ?? {};
    const pythonCase = pythonCases.get(located);
    const isParsingTest = isObject(located.value) && 'expected_command' in located.value;
    const rule = isParsingTest
      ? parsingRule(args)
      : corpusRule(isObject(pythonCase) && isObject(pythonCase.args) ? pythonCase.args : args);
    return { written: { ...written, args: withoutInvalid(tool, args, scope) }, rule };
  };
}

/**
 * Jarvis accepts matchers that Rehearse refuses. These give a warning, and then only require the argument to be
 * present.
 */
function withoutInvalid(tool: string, args: JsonObject, { site, tools }: Scope): JsonObject {
  const problems = validateCall({ tool, args: args as Fields }, tools).filter(
    ({ path }) => path[0] === 'args' && path.length > 1,
  );
  const usable = { ...args };
  for (const { path, message, remedy } of problems) {
    const key = String(path[1]);
    if (validateCall({ tool, args: { [key]: { any: true } } }, tools).length > 0) continue;
    site.warn(path, `${message}, which only --compat jarvis accepts`, remedy);
    usable[key] = { absent: false };
  }
  return usable;
}
