import { isObject, suggest, type Tool } from '@rehearse/core';
import { rulesOf } from '../values/matcher.js';
import { shapeOf } from '../values/schema-shape.js';
import { asymmetricProblem, isAsymmetric, type MatcherProblem, problemsOf } from '../values/validate.js';
import type { ExpectedCall } from './mismatch.js';
import { parametersOf } from './tool-schema.js';

const UNKNOWN = shapeOf();

/** Everything that is wrong with an expected call. Given the tools, that includes a tool or argument that they lack. */
export function validateCall(
  { tool: name, args = {}, interchangeable }: ExpectedCall,
  tools?: readonly Tool[],
): MatcherProblem[] {
  if (typeof name !== 'string' || name === '')
    return [{ path: ['tool'], message: 'the name of a tool must be some text' }];
  if (!isObject(args)) return [{ path: ['args'], message: 'the arguments must be a mapping of names to matchers' }];
  if (isAsymmetric(args)) return [asymmetricProblem(['args'])];
  const unlisted = interchangeable?.find((key) => !Object.hasOwn(args, key));
  if (unlisted !== undefined) {
    const message = `"${unlisted}" is not among the expected arguments`;
    return [{ path: ['interchangeable'], message, remedy: suggest(unlisted, Object.keys(args)) }];
  }
  const tool = tools?.find((candidate) => candidate.function.name === name);
  if (tools !== undefined && tool === undefined) {
    const remedy = suggest(
      name,
      tools.map((candidate) => candidate.function.name),
    );
    return [{ path: ['tool'], message: `there is no tool "${name}"`, remedy }];
  }
  const shape = tool === undefined ? UNKNOWN : parametersOf(tool);
  return Object.entries(args).flatMap(([key, matcher]) => {
    const path = ['args', key];
    const isAbsent = rulesOf(matcher).absent === true;
    if (!shape.open && !shape.keys.includes(key)) {
      return [{ path, message: `${name} has no parameter "${key}"`, remedy: suggest(key, shape.keys) }];
    }
    if (isAbsent && shape.required.includes(key) && !shape.field(key).types.includes('null')) {
      return [{ path, message: `${name} requires "${key}", so it can never be absent`, remedy: 'expect a value' }];
    }
    return problemsOf(matcher, shape.field(key), path);
  });
}
