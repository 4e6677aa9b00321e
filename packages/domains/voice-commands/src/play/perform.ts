import {
  assistantMessage,
  type Case,
  type Conversation,
  faultOf,
  isObject,
  type JsonObject,
  type Message,
  type PerformContext,
  type Reply,
  stableStringify,
  systemClock,
  type ToolCall,
  toolMessage,
} from '@rehearse/core';
import { isErrorResult, readQuestion } from '@rehearse/reading';
import { chosenFor, matchTurn, type TurnCalls, withoutLookUps } from '../judge/calls.js';
import { judgeTurn, stopOf } from '../judge/turn.js';
import type { PlayedTurn, Round, Toolbox, Transcript, Turn, VoiceCase } from '../spec.js';
import { assertFailuresCame, executedRound } from './executed.js';
import { DEFAULT_ROUNDS, resultOf, type ToolEnvironment } from './results.js';
import { STAND_IN } from './stand-in.js';
import { worldOf } from './world.js';

/**
 * Plays turns until one fails on facts, since later turns would build on the mistake. A fault in the wording does not
 * stop the case, because a judge or a ruling may clear it.
 */
export async function perform({ spec }: Case<VoiceCase>, context: PerformContext): Promise<Transcript> {
  const play = new CaseRun(spec, context);
  const { transcript } = play;
  if (spec.review !== undefined) return transcript;
  let hasFailed = false;
  for (const [index, turn] of spec.turns.entries()) {
    const faults =
      index === 0 ? [] : judgeTurn(spec, transcript, index - 1).checks.filter(({ passed }) => passed === false);
    if (faults.some((check) => check.reading === undefined)) break;
    hasFailed ||= faults.length > 0;
    try {
      transcript.turns.push(await play.turn(turn));
    } catch (error) {
      // An outage in a later turn must not hide the failure.
      if (!hasFailed || context.signal.aborted) throw error;
      return { ...transcript, fault: faultOf(error) };
    }
  }
  return transcript;
}

class CaseRun {
  readonly transcript: Transcript;
  private readonly hooks: Partial<Toolbox>;
  private readonly state: JsonObject = {};
  /** Messages for the calls that an app ran itself. They are not sent back to it. */
  private readonly executedByApp = new Set<Message>();
  private conversation?: Conversation;
  private heard = '';

  constructor(
    private readonly spec: VoiceCase,
    private readonly context: PerformContext,
  ) {
    const playedAt = spec.now ?? context.clock.date?.() ?? systemClock.date();
    this.transcript = { turns: [], messages: [...(spec.opening ?? [])], playedAt };
    this.hooks = context.target.capabilities === STAND_IN ? {} : (spec.toolbox ?? {});
  }

  async turn(written: Turn): Promise<PlayedTurn> {
    await this.say(written.utterance, written.audio);
    const routed = this.hooks.preRoute && (await this.preRoute(written));
    if (routed) return routed;

    const rounds: Round[] = [];
    let answer = written.answerIfAsked;
    for (let answered = 0; ; ) {
      const round = await this.ask(written, rounds);
      rounds.push(round);
      const turn = chosenFor(written, rounds, this.spec.toolbox?.tools);
      if (round.calls.length === 0) {
        if (answer === undefined || !this.awaitsAnswer(turn, rounds)) return { rounds };
        await this.say(answer);
        answer = undefined;
        continue;
      }
      const match = this.matchIfGoingOn(turn, rounds, round);
      if (match === undefined)
        return this.context.target.capabilities.executesTools ? { rounds } : { rounds, stopped: true };
      if (++answered > (this.spec.maxRounds ?? DEFAULT_ROUNDS)) return { rounds, cutOff: true };
      await this.giveResults(turn, round, match);
    }
  }

  private async say(words: string, audio?: string): Promise<void> {
    this.heard = await this.context.hear(words, audio === undefined ? undefined : { audio });
    this.transcript.messages.push({ role: 'user', content: this.heard });
  }

  /** Adds a round for each call that the app has run itself, and returns the round of its reply. */
  private async ask(turn: Turn, rounds: Round[]): Promise<Round> {
    const { spec, transcript } = this;
    this.conversation ??= await this.context.open();
    transcript.playedAt = spec.now ?? this.conversation.recording?.at ?? transcript.playedAt;
    const request = {
      messages: transcript.messages.filter((message) => !this.executedByApp.has(message)),
      tools: spec.toolbox?.offered ?? spec.toolbox?.tools,
      context: spec.context,
    };
    const world = this.context.target.capabilities.served ? worldOf(turn, rounds, this.environment) : undefined;
    const reply = await this.conversation.send(request, world);
    for (const call of reply.executed ?? []) {
      const [round, messages] = executedRound(call, transcript.messages.length);
      rounds.push(round);
      transcript.messages.push(...messages);
      for (const message of messages) this.executedByApp.add(message);
    }
    const tools = spec.toolbox?.tools;
    if (reply.executed?.length) assertFailuresCame(chosenFor(turn, rounds, tools), rounds, tools);
    const text = spokenText(reply);
    transcript.messages.push(assistantMessage(reply.text === '' && text !== '' ? { ...reply, text } : reply));
    transcript.layer ??= reply.layer ?? (this.hooks.preRoute ? 'model' : undefined);
    const calls = this.hooks.postProcess
      ? await Promise.all(reply.tool_calls.map((call) => this.postProcess(call)))
      : reply.tool_calls;
    const stopReason = reply.stop_reason ?? (reply.validation && 'validation_required');
    return { text, calls, stopReason, message: transcript.messages.length - 1, results: [], failed: [] };
  }

  private awaitsAnswer(turn: Turn, rounds: readonly Round[]): boolean {
    const last = rounds.at(-1) as Round;
    const isUnfinished = matchTurn(turn, rounds, this.spec.toolbox?.tools).mismatches.length > 0 || rounds.length === 1;
    if (last.stopReason !== undefined || !isUnfinished) return last.stopReason === 'validation_required';
    const mayAsk = readQuestion('question', { request: turn.utterance, reply: last.text }).holds === null;
    return stopOf(last) === 'validation_required' || (mayAsk && turn.calls.length > 0);
  }

  /** A wrong call ends the turn without a result, so that a real tool never runs it. */
  private matchIfGoingOn(turn: Turn, rounds: readonly Round[], round: Round): TurnCalls | undefined {
    const { converses, toolbox } = this.spec;
    if (this.context.target.capabilities.executesTools) return undefined;
    if (!converses && !round.calls.some((call) => turn.allow?.includes(call.name))) return undefined;
    const match = matchTurn(turn, withoutLookUps(turn, rounds, toolbox?.tools), toolbox?.tools);
    const missing = match.mismatches.filter(({ kind }) => kind === 'missing_call');
    const isWrong = match.mismatches.some(({ kind }) => kind !== 'missing_call');
    const isSettled = !converses && turn.calls.length > 0 && missing.length === 0;
    return isWrong || isSettled ? undefined : match;
  }

  private get environment(): ToolEnvironment {
    const context = { utterance: this.heard, state: this.state, signal: this.context.signal };
    return { spec: this.spec, execute: this.hooks.execute, context };
  }

  private async giveResults(turn: Turn, round: Round, match: TurnCalls): Promise<unknown[]> {
    const results: unknown[] = [];
    for (const [index, call] of round.calls.entries()) {
      const result = await resultOf(call, turn, match, this.environment);
      if (isErrorResult(result)) round.failed.push(index);
      const message = toolMessage(call, result);
      this.transcript.messages.push(message);
      // Stored as the text that the assistant saw, which keeps the transcript plain data.
      round.results.push(message.content);
      results.push(result);
    }
    return results;
  }

  private async preRoute(written: Turn): Promise<PlayedTurn | undefined> {
    const routed = await this.hooks.preRoute?.(this.heard);
    if (!routed) return undefined;
    const { messages, turns } = this.transcript;
    const call = { id: `pre_route_${turns.length + 1}`, name: routed.name, arguments: routed.arguments ?? {} };
    const round: Round = { text: '', calls: [call], message: messages.length, results: [], failed: [] };
    this.transcript.layer ??= 'pre_route';
    messages.push({ role: 'assistant', content: '', tool_calls: [call] });
    const turn = chosenFor(written, [round], this.spec.toolbox?.tools);
    const match = this.spec.converses ? this.matchIfGoingOn(turn, [round], round) : undefined;
    const [result] = match ? await this.giveResults(turn, round, match) : [];
    const text = routed.text ?? (isObject(result) ? String(result.message ?? result.error ?? '') : '');
    if (match) messages.push({ role: 'assistant', content: text });
    return { rounds: [round, { text, calls: [], message: messages.length - 1, results: [], failed: [] }] };
  }

  private async postProcess(call: ToolCall): Promise<ToolCall> {
    if (call.malformed !== undefined) return call;
    const repaired = (await this.hooks.postProcess?.(structuredClone(call), this.heard)) ?? call.arguments;
    if (stableStringify(repaired) === stableStringify(call.arguments)) return call;
    this.transcript.postProcessed = true;
    return { id: call.id, name: call.name, arguments: repaired };
  }
}

/** A structured question and its options are said aloud too. */
function spokenText({ text, validation }: Reply): string {
  if (validation === undefined) return text;
  const said = text.includes(validation.question) ? text : `${text} ${validation.question}`.trim();
  const unsaid = (validation.options ?? []).filter((option) => !said.includes(option));
  return unsaid.length === 0 ? said : `${said} (${unsaid.join(', ')})`;
}
