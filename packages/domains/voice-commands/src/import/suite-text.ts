import { groupBy, type JsonObject, type Redact, stableStringify, type Tool } from '@rehearse/core';
import { type ImportedCase, writtenFormOf } from './imported-case.js';
import { createScrub } from './scrub.js';
import { caseText, newSuite, type SuiteFile, withItems, yamlOf } from './suite-file.js';

export function isNamed(tool: Tool): (other: Tool) => boolean {
  return (other) => other.function.name === tool.function.name;
}

/** The suite with the cases added. The prompt and the tools that most of them share stand once, at the top. */
export function suiteText(
  cases: readonly ImportedCase[],
  suite: SuiteFile | undefined,
  redact: Redact | undefined,
): string {
  const systems = cases.map(({ given }) => given.system);
  // A case cannot unset the suite's prompt, so share one only if every case has one.
  const system = suite ? suite.system : systems.includes(undefined) ? undefined : commonest(systems, (text) => text);
  const toolKeys = new Map([...new Set(cases.map(({ tools }) => tools))].map((list) => [list, stableStringify(list)]));
  const wanted = commonest(cases, ({ tools }) => toolKeys.get(tools))?.tools ?? [];
  const added = suite?.listsTools ? wanted.filter((tool) => !suite.tools?.some(isNamed(tool))) : [];
  const shared = suite ? [...(suite.tools ?? []), ...added] : wanted;
  // In an existing suite, compare tools by name, since the user may have edited them.
  const isShared = (tools: readonly Tool[]): boolean =>
    suite ? tools.every((tool) => shared.some(isNamed(tool))) : toolKeys.get(tools) === toolKeys.get(shared);
  const listed = (tools: readonly Tool[]): JsonObject[] => {
    const flat = tools.map((tool) => tool.function);
    return redact ? createScrub(undefined, redact)(flat) : flat;
  };

  const texts = cases.map((imported) => {
    const written = writtenFormOf(imported);
    if (written.system === system) written.system = undefined;
    if (!isShared(imported.tools) && imported.tools.length > 0) written.tools = listed(imported.tools);
    return caseText(
      written,
      imported.reviewReason === undefined ? [] : imported.comment.map((line) => `In the log, it ${line}`),
    );
  });
  if (suite === undefined) return newSuite({ system, tools: shared.length > 0 ? listed(shared) : undefined }, texts);
  return withItems(
    withItems(suite.text, 'cases', texts),
    'tools',
    listed(added).map((tool) => yamlOf([tool])),
  );
}

function commonest<Value>(values: readonly Value[], keyOf: (value: Value) => unknown): Value | undefined {
  return [...groupBy(values, keyOf).values()].sort((left, right) => right.length - left.length)[0]?.[0];
}
