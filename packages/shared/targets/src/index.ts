export { askWithFailover, type FailoverRequest, type FailoverResult } from './ask-with-failover.js';
export { createTarget } from './create-target.js';
export { MODEL_SCHEMES } from './models/schemes.js';
export type { ProtocolMessage, ProtocolReply, ProtocolRequest } from './own-code/protocol-types.js';
export { createReaper } from './own-code/reaper.js';
export { type Budget, type BudgetLimits, createBudget, SpendingCap } from './resilience/budget.js';
export type { ProviderFailure } from './resilience/failover.js';
export { snapshotTarget } from './snapshot-target.js';
export { type Prices, type TargetConfig, type TargetOptions, type TargetSpec, targetSpecSchema } from './spec.js';
