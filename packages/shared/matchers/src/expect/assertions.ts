// This file imports nothing, so that the CommonJS build of the jest entry can share its types.

/** Argument names, each with a bare value or a matcher such as `{ contains: 'milk' }`. */
export type ExpectedArguments = Readonly<Record<string, unknown>>;

export interface CallAssertion {
  tool: string;
  args?: ExpectedArguments;
  interchangeable?: readonly [string, string];
  repeatable?: boolean;
}

export interface ToolDefinition {
  type: string;
  function?: { name: string; description?: string; parameters?: object };
}

export interface CallOptions {
  /** Other tools that may also be called. */
  allow?: readonly string[];
  never?: readonly (string | CallAssertion)[];
  /** Every call must be to one of these, and fit its schema. */
  tools?: readonly ToolDefinition[];
}

export interface ReplyAssertions<Result = void> {
  /** This call and no other. Under `.not`: this call is not among those made. */
  toCallTool(tool: string, args?: ExpectedArguments, options?: CallOptions): Result;
  /** These calls and no others, in any order unless `ordered` is set. */
  toCallTools(calls: readonly CallAssertion[], options?: CallOptions & { ordered?: boolean }): Result;
  /** This call, whatever else was called. */
  toIncludeCall(tool: string, args?: ExpectedArguments): Result;
  /** No call, and none leaked into the text. Under `.not`: a call was really made. */
  toCallNoTool(): Result;
  /** Every call is to one of these tools, and fits its schema. */
  toFitTools(tools: readonly ToolDefinition[]): Result;
  /** The text matches. Bare text means `contains`, and numbers may be words. */
  toSay(matcher: string | number | object): Result;
  /** The text asks or requests something, closing offers aside. */
  toAsk(): Result;
  /** The text claims that something was done. `request` is what the user said. Unclear text fails under `.not` too. */
  toClaimAction(request?: string): Result;
}
