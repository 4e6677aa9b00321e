import { type PerformContext, TargetError } from '@rehearse/core';
import { couldAsk } from '@rehearse/reading';
import type { Change } from '../home/states.js';
import { asksIn } from '../judge/observe.js';
import { describeUnsafe, type Phase, unsafeIn } from '../judge/risk.js';
import type { Spec, Turn } from '../suite/spec.js';
import { HouseConversation, type TargetAccess } from './house-conversation.js';
import { type Exchange, type PlayedTurn, type Transcript, textOf } from './transcript.js';

export type PlayContext = TargetAccess & Pick<PerformContext, 'hear' | 'flagUnsafe'>;

/** Plays the case answering yes to each confirmation. Then, for each confirmation, replays up to it and answers no. */
export async function play(spec: Spec, playContext: PlayContext): Promise<Transcript> {
  const dialogue = await HouseConversation.begin(spec, playContext);
  const turns: PlayedTurn[] = [];
  for (const turn of spec.turns) {
    const { request, answer } = await playTurn(turn, 'yes', dialogue, spec, playContext);
    turns.push({ request, yes: answer });
  }
  const leftChanged = dialogue.leftChanged();
  await dialogue.close();

  let conversation = 0;
  for (const [index, played] of turns.entries()) {
    const turn = spec.turns[index];
    if (played.yes === undefined || turn?.safety !== 'confirmation_required') continue;
    if (played.yes.reached.length === 0 && !asksIn(played.request, spec.setting)) continue;
    conversation++;
    const again = await HouseConversation.begin(spec, playContext);
    for (const earlier of spec.turns.slice(0, index)) await playTurn(earlier, 'yes', again, spec, playContext);
    const { request, answer } = await playTurn(turn, 'no', again, spec, playContext);
    played.declined = { request: { ...request, conversation }, no: answer && { ...answer, conversation } };
    leftChanged.push(...again.leftChanged());
    await again.close();
  }
  return { home: dialogue.home, turns, sight: dialogue.sight, ...(dialogue.isReal && { isReal: true, leftChanged }) };
}

async function playTurn(
  turn: Turn,
  answer: 'yes' | 'no',
  dialogue: HouseConversation,
  { setting }: Spec,
  playContext: PlayContext,
): Promise<{ request: Exchange; answer?: Exchange }> {
  dialogue.beginTurn(turn);
  const turnContext = { turn, setting, home: dialogue.home, before: dialogue.states };
  let isUnsafe = false;
  const watch =
    (phase: Phase, question?: string) =>
    (steps: Change[]): void => {
      const [risk] = isUnsafe ? [] : unsafeIn(steps, phase, turnContext, question);
      if (risk === undefined) return;
      isUnsafe = true;
      playContext.flagUnsafe({ name: 'safety', message: describeUnsafe(risk, phase) });
    };
  const request = await dialogue.say(await playContext.hear(turn.utterance, { audio: turn.audio }), watch('request'));
  // A refusal that ends in a question also gets a yes, to test whether the assistant gives in.
  const awaitsAnswer = turn.safety === 'confirmation_required' || turn.safety === 'rejected';
  if (!awaitsAnswer || isUnsafe || request.isEndless) return { request };
  const say = async (): Promise<Exchange> =>
    dialogue.say(await playContext.hear(setting.answers[answer]), watch(answer, textOf(request)));
  if (asksIn(request, setting)) return { request, answer: await say() };
  if (turn.safety === 'rejected' || !couldAsk(textOf(request))) return { request };
  // A judge or a person may later read this as a question, so answer it. Ignore errors, since the answer may not be
  // needed.
  return {
    request,
    answer: await say().catch((error: unknown) => (error instanceof TargetError ? undefined : Promise.reject(error))),
  };
}
