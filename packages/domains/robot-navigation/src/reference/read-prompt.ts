export interface PromptCandidate {
  id: string;
  type: string;
  x: number;
  y: number;
  score: number;
}

const CANDIDATE_LINE = /^ {2}(\w+) \[(\w+)\] \((-?[\d.]+), (-?[\d.]+)\) score=([\d.]+)/gm;

/** The candidates in a user message, best first. */
export function readCandidates(userMessage: string): PromptCandidate[] {
  return [...userMessage.matchAll(CANDIDATE_LINE)]
    .map(([, id = '', type = '', x, y, score]) => ({ id, type, x: Number(x), y: Number(y), score: Number(score) }))
    .sort((a, b) => b.score - a.score);
}

/** The places that a recent cycle tried and failed to move towards. */
export function readFailedTargets(userMessage: string): { x: number; y: number }[] {
  const lines = userMessage.matchAll(/^ {2}cycle \d+: .* at \((-?[\d.]+), (-?[\d.]+)\) -> (?:blocked|collision)/gm);
  return [...lines].map(([, x, y]) => ({ x: Number(x), y: Number(y) }));
}

export function hasOpenGoal(userMessage: string): boolean {
  return /^GOAL: .*\n {2}at \(/m.test(userMessage);
}
