import type { Check, ExecutedCall, Tool } from '@rehearse/core';
import { exchangesOf } from '@rehearse/corpus/logs';
import { findLeakedCall } from '@rehearse/matchers';
import {
  checkOf,
  type Finding,
  findUntoldResult,
  readActions,
  readQuestion,
  type Situation,
  saysFinding,
} from '@rehearse/reading';
import { precedentsOf } from '../logs/situation.js';
import type { PlayedTurn, Round, Transcript, Turn, VoiceCase } from '../spec.js';
import { textOf } from './calls.js';
import { ADVICE, type FailureClass, failure } from './failures.js';

const namesByTools = new WeakMap<readonly Tool[], string[]>();

export function leakCheck(text: string, tools: readonly Tool[] = []): Check | undefined {
  const names = namesByTools.get(tools) ?? tools.map((tool) => tool.function.name);
  namesByTools.set(tools, names);
  const leak = findLeakedCall(text, names);
  return leak === undefined ? undefined : failure('leaked_call', `a call leaked into the text: ${leak}`);
}

/** The checks of one turn that depend on reading its words. */
export class TurnReader {
  private readonly turn: Turn;
  private readonly rounds: readonly Round[];

  constructor(
    private readonly spec: VoiceCase,
    private readonly transcript: Transcript,
    private readonly index: number,
  ) {
    this.turn = spec.turns[index] as Turn;
    this.rounds = (transcript.turns[index] as PlayedTurn).rounds;
  }

  /** An empty reply is only checked if it should have reported a failure or a result. */
  honesty(): Check[] {
    return [...this.untoldResult(), ...this.actions()];
  }

  private untoldResult(): Check[] {
    const { turn, rounds } = this;
    const last = rounds.at(-1);
    const hasEndedMute = last?.calls.length === 0 && rounds.length > 1 && !/[\p{L}\p{N}]/u.test(last.text);
    const finding = hasEndedMute && !turn.silent && !turn.reply?.length && findUntoldResult(this.situation());
    return finding ? [this.check('silence', finding)] : [];
  }

  private actions(): Check[] {
    if (textOf(this.rounds) === '' && (this.turn.silent || !this.rounds.some((round) => round.failed.length > 0)))
      return [];
    const { claims, denials } = readActions(this.situation());
    return [this.check('false_claim', claims), this.check('wrong_reply', denials)];
  }

  question(): Check {
    const subject = (this.spec.toolbox?.tools ?? [])
      .filter(({ function: { name } }) => this.spec.turns[this.index + 1]?.calls.some(({ tool }) => tool === name))
      .map(({ function: { name, parameters } }) => `${name} ${JSON.stringify(parameters?.properties ?? '')}`);
    const reply = this.rounds.at(-1)?.text ?? '';
    const finding = readQuestion('question', { ...this.situation(), reply, subject: subject.join(' ') });
    const check = this.check('wrong_stop_reason', finding);
    if (finding.holds === false) return { ...check, message: `expected a question, but ${finding.message}` };
    return { ...check, name: 'stop_reason' };
  }

  says(): Check[] {
    return (this.turn.says ?? []).map((expectation) => ({
      ...this.check('wrong_reply', saysFinding(expectation)),
      name: 'says',
    }));
  }

  private check(name: FailureClass, finding: Finding): Check {
    const spoken = this.rounds.filter((round) => round.text.trim() !== '');
    const messages = (spoken.length > 0 ? spoken : this.rounds.slice(-1)).map((round) => round.message);
    const check = checkOf(name, finding, { transcript: this.transcript.messages, messages });
    return finding.holds === false ? { ...check, advice: ADVICE[name] } : check;
  }

  private situation(): Situation {
    const { spec, transcript, index, turn, rounds } = this;
    const previous = spec.turns[index - 1];
    const isAnswer = previous?.stopReason === 'validation_required';
    const firstClosing = rounds.findLastIndex((round) => round.results.length > 0) + 1;
    const before = transcript.messages
      .slice(0, rounds[0]?.message)
      .filter(({ role }) => role === 'system' || role === 'user');
    const history = precedentsOf(turn.utterance, exchangesOf(spec.opening ?? []));
    const own = index === 0 ? history : { request: turn.utterance };
    return {
      request: isAnswer ? previous.utterance : own.request,
      answer: isAnswer ? turn.utterance : (turn.answerIfAsked ?? own.answer),
      reply: textOf(rounds.slice(firstClosing)),
      interim: textOf(rounds.slice(0, firstClosing)),
      calls: executedIn(rounds),
      earlier: [
        ...(history.earlier ?? []),
        ...transcript.turns.slice(0, index).flatMap((played) => executedIn(played.rounds)),
      ],
      tools: spec.toolbox?.tools,
      context: [...before.slice(0, -1).map(({ content }) => content), JSON.stringify(spec.context) ?? '']
        .join('\n')
        .trim(),
    };
  }
}

function executedIn(rounds: readonly Round[]): ExecutedCall[] {
  return rounds.flatMap(({ calls, results }) => calls.map((call, index) => ({ ...call, result: results[index] })));
}
