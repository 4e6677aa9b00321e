export { type Asking, type QuestionKind, readQuestion } from './actions/asking.js';
export { isErrorResult } from './actions/facts.js';
export { findClaim, findFailure, findQuestion } from './actions/find.js';
export { type ActionReadings, readActions } from './actions/honesty.js';
export { readRefusal } from './actions/refusal.js';
export type { Situation } from './actions/scene.js';
export { checkOf, type Finding, type Place, saysFinding } from './finding.js';
export { isEnglish } from './text/language.js';
