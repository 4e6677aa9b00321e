import shared from '../../../vitest.shared.js';

// The planner and the simulator are tight loops, which need V8's inlining.
export default { test: { ...shared.test, execArgv: [] } };
