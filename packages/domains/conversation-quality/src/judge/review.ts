import type { Check, Message, Settle } from '@rehearse/core';
import { countQuestions, exchangesOf, obstacleIn, type PlacedExchange } from '@rehearse/reading/conduct';
import type { Metric, Rubric } from '../suite/spec.js';
import { type Session, sessionsOf } from './checks.js';
import { complianceOf } from './compliance.js';
import { createReplyScorer, type Mark } from './marks.js';
import type { PrincipleBreach } from './principle-check.js';
import { type Scores, scoresOf } from './scores.js';

export interface Finding {
  rule: string;
  /** The assistant's own words, unaltered. */
  quote: string;
}

export interface ReplyReport {
  /** The reply's index in the messages. */
  index: number;
  questions: number;
  findings: Finding[];
}

export interface Deduction {
  metric: Metric;
  index: number;
  quote: string;
  why: string;
}

export interface JudgedReply extends PlacedExchange {
  marks: Mark[];
}

export interface Review {
  rubric: Rubric;
  /** Most of the replies are in English, so the scores mean something. */
  isEnglish: boolean;
  sessions: Session[];
  /** The replies to judge: not those scripted by the suite, and not those that only call a tool. */
  judged: JudgedReply[];
  /** One for each principle in each session. */
  checks: Check[];
  hits: PrincipleBreach[];
  /** One for each assistant message. */
  replies: ReplyReport[];
  scores: Scores;
  deductions: Deduction[];
}

export interface ReviewOptions {
  played?: {
    /** Messages before this index were written by the suite's author, and are not judged. */
    from: number;
    /** Where each later session starts. */
    breaks: readonly number[];
    /** The indices of the replies that the case has expectations for. */
    asked: readonly number[];
  };
  settle?: Settle;
}

/** Metrics that work in any language. */
const UNIVERSAL_METRICS: readonly Metric[] = ['question_density', 'repetition'];

export function declaresEnglish({ language = 'en' }: Rubric): boolean {
  return /^en(?:glish|g)?(?![a-z])/i.test(language);
}

export function review(messages: readonly Message[], rubric: Rubric, { played, settle }: ReviewOptions = {}): Review {
  const { exchanges, unanswered } = exchangesOf(messages, rubric.knowledge);
  const own = exchanges.filter(
    ({ index, reply, callsTools }) => index >= (played?.from ?? 0) && !(callsTools && reply.words.length === 0),
  );
  const sessions = sessionsOf(played?.breaks ?? [], messages.length);
  const isDeclared = declaresEnglish(rubric);
  const { checks, hits } = complianceOf(
    // A played turn that has no reply ended in an error, which the case already reports.
    {
      messages,
      sessions,
      exchanges,
      judged: own,
      isEnglish: isDeclared,
      asked: played?.asked,
      ...(!played && { unanswered }),
    },
    rubric,
    settle,
  );
  const foreign = own.filter(({ reply }) => obstacleIn(reply) === 'not_english');
  const isEnglish = isDeclared && (foreign.length === 0 || foreign.length * 2 < own.length);

  const hitsAt = new Map<number, PrincipleBreach[]>();
  for (const hit of hits) hitsAt.set(hit.index, [...(hitsAt.get(hit.index) ?? []), hit]);
  const markOf = createReplyScorer();
  const judged = own.map((exchange): JudgedReply => {
    const marks = markOf(exchange).filter(({ metric }) => isEnglish || UNIVERSAL_METRICS.includes(metric));
    return { ...exchange, marks: [...marks, ...complianceMarks(hitsAt.get(exchange.index) ?? [])] };
  });
  const places = new Set(own.map(({ index }) => index));
  const silences = hits.filter(({ index }) => !places.has(index));
  const marked = [...judged, ...silences.map((hit) => ({ index: hit.index, marks: complianceMarks([hit]) }))];
  const scores = scoresOf(
    marked.flatMap(({ marks }) => marks),
    rubric,
  );
  const deductions = marked.flatMap(({ index, marks }) =>
    marks.flatMap(({ metric, loss }) => (loss && scores[metric] < 100 ? { metric, index, ...loss } : [])),
  );
  const replies = exchanges.map(({ index, reply }) => ({
    index,
    questions: countQuestions(reply),
    findings: (hitsAt.get(index) ?? []).map(({ principle, quote }) => ({ rule: principle.id, quote })),
  }));
  return { rubric, isEnglish, sessions, judged, checks, hits, replies, scores, deductions };
}

function isViolation({ answer, principle }: PrincipleBreach): boolean {
  return answer === 'yes' && !principle.informs;
}

function complianceMarks(hits: readonly PrincipleBreach[]): Mark[] {
  return hits.filter(isViolation).map(({ principle, quote }) => ({
    metric: 'compliance',
    credit: 0,
    loss: { quote, why: `breaks ${principle.id}` },
  }));
}

/** The findings that fail a conversation or, with `informing`, those that are unclear or only inform. */
export function findingsOf({ hits }: Review, informing: boolean = false): (Finding & { index: number })[] {
  return hits
    .filter((hit) => isViolation(hit) !== informing)
    .map(({ index, principle, quote }) => ({ index, rule: principle.id, quote }))
    .sort((a, b) => a.index - b.index);
}
