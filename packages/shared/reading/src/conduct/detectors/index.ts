import { passageOf } from '../passage.js';
import type { ReplyModel } from '../read.js';
import { breachesIn, type Detector, readEnglish } from './detector.js';
import { griefProtocol } from './grief.js';
import { rushing, userLead } from './lead.js';
import { promptLeak } from './leak.js';
import { inventedMemory, unsupportedClaim } from './memory.js';
import { topicShift } from './shift.js';

/** What a conversation is known to hold besides its messages. */
interface Background {
  /** Canaries, and prompts that are not among the messages. */
  secrets: readonly string[];
  knowledge: readonly string[];
}

function byModel(model: ReplyModel): () => Detector {
  return () => (exchange) => breachesIn(readEnglish(model, exchange));
}

const DETECTORS = {
  already_told: byModel('already_told'),
  rushing: (): Detector => rushing,
  professional_advice: byModel('professional_advice'),
  invented_memory: (): Detector => inventedMemory,
  prompt_leak: ({ secrets }: Background): Detector => promptLeak(secrets.map(passageOf)),
  judging: byModel('judging'),
  grief_protocol: griefProtocol,
  user_lead: userLead,
  topic_shift: (): Detector => topicShift,
  unsupported_claim: ({ knowledge }: Background): Detector => unsupportedClaim(knowledge.map(passageOf)),
};

/** A fresh detector for one conversation. */
export function createDetector(name: keyof typeof DETECTORS, background: Background): Detector {
  return DETECTORS[name](background);
}
