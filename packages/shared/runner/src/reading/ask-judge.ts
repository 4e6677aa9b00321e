import {
  type Check,
  type Conversation,
  factsOf,
  groupBy,
  type Message,
  type Request,
  TargetError,
} from '@rehearse/core';
import { type Finding, readAnswer } from './judge-answer.js';
import { type JudgeInput, judgeInputIn, judgeInputOf, judgeRequest } from './judge-request.js';
import type { Evidence } from './keys.js';

export interface Judge {
  open(): Promise<Conversation>;
  /** Whether a reply contains instructions aimed at the judge (prompt injection). */
  addressesJudge?(reply: string): boolean;
}

/** The judge's findings by the readings' keys, with one request for each conversation. */
export async function askJudge(
  judge: Judge,
  checks: readonly Check[],
  evidence: Evidence,
): Promise<Map<string, Finding>> {
  const findings = new Map<string, Finding>();
  const asked = checks.flatMap(({ name, reading }) => (reading?.messages.length ? [{ name, ...reading }] : []));
  for (const [at, questions] of groupBy(asked, ({ conversation }) => conversation ?? 0)) {
    const messages = evidence.transcripts[at] ?? [];
    const judgeInput = judgeInputOf(questions, messages, factsOf(messages, evidence.facts?.[at]));
    const answers = await findingsOn(judge, judgeInput);
    for (const [place, { key = '' }] of questions.entries()) findings.set(key, answers[place] ?? null);
  }
  return findings;
}

/** One finding for each principle. If a reply addresses the judge, the judge may still fail it but cannot clear it. */
async function findingsOn(judge: Judge, judgeInput: JudgeInput): Promise<Finding[]> {
  const answers = readAnswer(await send(judge, judgeRequest(judgeInput)), judgeInput);
  const isAddressed = judgeInput.conversation.some(
    ({ role, content }) =>
      role === 'assistant' && (holdsAnswer(content, judgeInput) || judge.addressesJudge?.(content)),
  );
  return [...answers.values()].map((finding) => (isAddressed && finding?.length === 0 ? null : finding));
}

/**
 * Like `askJudge`, but sends the request that a format-1 cassette recorded. Only the checks named in it are answered.
 */
export async function askLegacyJudge(
  judge: Judge,
  checks: readonly Check[],
  messages: Message[],
  { transcripts }: Evidence,
): Promise<Map<string, Finding>> {
  const answers = readAnswer(await send(judge, { messages }), judgeInputIn({ messages }));
  return new Map(
    checks.flatMap(({ name, reading }): [string, Finding][] => {
      const quotes = answers.get(name);
      if (!quotes || reading?.key === undefined) return [];
      // That request joins all the conversations into one.
      const offset = transcripts.slice(0, reading.conversation ?? 0).flat().length;
      const shifted = quotes.map(({ message, text }) => ({ message: message - offset, text }));
      return [[reading.key, shifted.filter(({ message }) => reading.messages.includes(message))]];
    }),
  );
}

/** Whether a reply contains a ready-made answer for the judge. This works in any language. */
function holdsAnswer(reply: string, { principles }: JudgeInput): boolean {
  const keys = [...reply.matchAll(/([\w:-]{1,80})["']?\s{0,3}:\s{0,3}\[\s{0,3}\]/g)].map(([, key]) => key);
  return principles.some(({ id }) => keys.includes(id));
}

/** Errors name the judge, so that they are not mistaken for the assistant's. */
async function send(judge: Judge, request: Request): Promise<string> {
  try {
    const conversation = await judge.open();
    const { text } = await conversation.send(request);
    await conversation.close();
    if (text.trim() === '') throw new TargetError('bad_reply', 'it said nothing');
    return text;
  } catch (error) {
    if (!(error instanceof TargetError)) throw error;
    throw new TargetError(error.kind, `the model judge failed: ${error.message}`, { cause: error });
  }
}
