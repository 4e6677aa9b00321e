import type { MatchersFor } from '@rehearse/core/expect';
import type { ConversationAssertions } from './assertions.js';
import { toFollowConstitution, toScoreAtLeast, toShowRestraint } from './conversation.js';
import { toCarryFacts, toCarryInterruption, toKeepContextWithin, toStoreOnce } from './requests.js';
import { toHaveStageTimings, toMeetLatencyBudget } from './timing.js';

export const matchers: MatchersFor<ConversationAssertions> = {
  toFollowConstitution,
  toScoreAtLeast,
  toShowRestraint,
  toCarryInterruption,
  toCarryFacts,
  toKeepContextWithin,
  toStoreOnce,
  toMeetLatencyBudget,
  toHaveStageTimings,
};
