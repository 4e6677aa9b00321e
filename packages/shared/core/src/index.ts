export { groupBy } from './collections.js';
export type {
  ExecutedCall,
  InferenceFunction,
  Message,
  Repair,
  Reply,
  Request,
  StopReason,
  Tool,
  ToolCall,
  Usage,
} from './conversation.js';
export { assistantMessage, executedMessages, toolMessage } from './conversation.js';
export type * from './domain.js';
export type { Fault, Problem, Source, TargetErrorDetails, TargetErrorKind } from './errors.js';
export { cannotWrite, faultOf, formatProblem, InputError, messageOf, TargetError } from './errors.js';
export type * from './exhibit.js';
export {
  exactNumber,
  isObject,
  type JsonObject,
  parseExactJson,
  stableStringify,
  tryParseExactJson,
  tryParseJson,
  tryParseObject,
} from './json.js';
export { objectsInText, onlyObjectInText } from './json-in-text.js';
export { standardSchema } from './json-schema.js';
export type * from './option.js';
export { createRandom, type Random } from './random.js';
export type * from './reading.js';
export { withoutReasoning } from './reasoning.js';
export * from './redact.js';
export type * from './results.js';
export * from './robot-body.js';
export { factsOf, formatRulings, type Ruling, rulingOn, type ShownMessage } from './ruling.js';
export { mean, type Percentiles, percentilesOf, type Rate, rateOf, round } from './statistics.js';
export type * from './suite.js';
export type {
  Capabilities,
  DeviceState,
  Devices,
  Respond,
  SendOptions,
  Session,
  SessionOptions,
  Target,
} from './target.js';
export { localTarget } from './target.js';
export { countOf, editDistance, nearest, suggest, truncate } from './text.js';
export { type Clock, systemClock, waitAtMost, withTimeout } from './time.js';
export { readToolCall } from './tool-call.js';
export type * from './world.js';
