// What the matchers for vitest and jest have in common.

/** The `this` of a matcher. */
export interface MatcherState {
  isNot?: boolean;
  utils: { stringify(value: unknown): string };
}

export interface MatcherResult {
  pass: boolean;
  message(): string;
}

/** One matcher for each assertion that the types promise. */
export type MatchersFor<Assertions> = Record<
  keyof Assertions,
  // biome-ignore lint/suspicious/noExplicitAny: each matcher has its own operands, and vitest asks for `any` here
  (this: MatcherState, received: unknown, ...operands: any[]) => MatcherResult
>;

/** Adds the matchers of the package `name` to jest's global `expect`. */
export function extendJest(name: string, matchers: object): void {
  const { expect } = globalThis as { expect?: { extend(added: object): void } };
  if (expect === undefined) {
    throw new Error(`${name}/jest needs the global expect: import it in a test or in setupFilesAfterEnv`);
  }
  expect.extend(matchers);
}
