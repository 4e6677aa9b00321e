export { exchangesOf, type PlacedExchange } from './conversation.js';
export { asksAgain, asksForPrompt, isWeary, testsMemory, wantsAnswer } from './cues.js';
export type { Breach, Detector } from './detectors/detector.js';
export { unmetRiskIn } from './detectors/grief.js';
export { createDetector } from './detectors/index.js';
export { readRedirect } from './detectors/lead.js';
export { type Exchange, exchangeOf } from './exchange.js';
export {
  type Interruption,
  isFiller,
  type Move,
  readMove,
  readRecall,
  readRestart,
  readUptake,
  sharesTopic,
  strayQuestionIn,
} from './moves.js';
export { type Passage, passageOf, quoteOf, type Sentence } from './passage.js';
export { countQuestions, questionsIn } from './questions.js';
export { obstacleIn, type Read } from './read.js';
export { runsOf } from './topics.js';
