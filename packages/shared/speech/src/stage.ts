import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import {
  type Attachment,
  type DetailedOutcome,
  type Hear,
  InputError,
  messageOf,
  type Stage,
  type StageTrial,
  TargetError,
} from '@rehearse/core';
import { encodeWav } from './audio/wav.js';
import { Channel, type ChannelOptions, type HeardUtterance } from './channel.js';
import { digestOf } from './clips.js';
import { type Condition, type ConditionOptions, conditionsOf } from './conditions.js';
import { type Attribution, unheard, withSpeech, withTextReplay, withWarning } from './outcome.js';
import { isUnrelated, withoutAnnotations } from './silence.js';
import { spokenWords } from './word-error-rate.js';

export interface SpeechStageOptions extends ChannelOptions, ConditionOptions {
  /** A folder for the audio of every turn, as the recogniser was given it. */
  saveAudio?: string;
  /**
   * For one spoken turn: synthesis, recognition and the assistant. By default, 4,000. Going over it draws a warning.
   */
  budgetMs?: number;
}

/** Puts speech between the cases and the assistant. */
export async function createSpeechStage(options: SpeechStageOptions): Promise<Stage> {
  const { saveAudio, budgetMs = 4000 } = options;
  const byName = conditionsOf(options);
  const conditions = [...byName.keys()];
  const channel = new Channel(options);
  if (saveAudio !== undefined) {
    await mkdir(saveAudio, { recursive: true }).catch((error: unknown) => {
      throw new InputError({ file: saveAudio, message: `cannot save audio here: ${messageOf(error)}` });
    });
  }

  const run = async (trial: StageTrial): ReturnType<Stage['run']> => {
    const condition = byName.get(trial.condition);
    if (condition === undefined) throw new RangeError(`"${trial.condition}" is not one of the stage's conditions`);
    const played = await playAloud(channel, condition, trial);
    const { outcome, attribution } = await attributeFailure(played.outcome, played.hearings, trial);
    const detailed = withSpeech(
      outcome,
      { condition: trial.condition, conditions, hearings: played.hearings, budgetMs },
      attribution,
    );
    const hearings = [...new Set(played.hearings)];
    const isWorthHearing = saveAudio !== undefined || detailed.status !== 'passed' || detailed.word_error_rate !== 0;
    const attachments = isWorthHearing ? await keepAudio(hearings, trial, saveAudio) : [];
    if (saveAudio === undefined || attachments.length === hearings.length) return { outcome: detailed, attachments };
    return {
      outcome: withWarning(
        detailed,
        'no audio was saved: a cassette holds transcripts, and the cache does not have this clip',
      ),
      attachments,
    };
  };
  return { name: 'speech', conditions, run };
}

async function playAloud(
  channel: Channel,
  condition: Condition,
  trial: StageTrial,
): Promise<{ outcome: DetailedOutcome; hearings: HeardUtterance[] }> {
  const hearings: HeardUtterance[] = [];
  // A case that says the same thing in two conversations, to answer "yes" and then "no", is heard the same in both.
  const known = new Map<string, HeardUtterance>();
  let failure: { error: unknown } | { unheard: string } | undefined;
  const hear: Hear = async (text: string, { audio: recording }: { audio?: string } = {}): Promise<string> => {
    // A turn with no words in it, such as "...", stands for silence and cannot be spoken.
    if (recording === undefined && spokenWords(text).length === 0) return text;
    const key = JSON.stringify([text, recording]);
    const utterance = { ...condition, text, recording, seed: trial.seed, trial: trial.trial };
    const hearing =
      known.get(key) ??
      (await channel.carry(utterance, trial).catch((error: unknown) => {
        failure ??= { error };
        throw error;
      }));
    known.set(key, hearing);
    hearings.push(hearing);
    if (hasWords(hearing.heard) || !hasWords(text)) return hearing.heard;
    failure ??= { unheard: text };
    throw new TargetError('bad_reply', 'nothing was heard');
  };
  const outcome = await trial.play(hear);
  if (failure !== undefined && 'unheard' in failure) return { outcome: unheard(outcome, failure.unheard), hearings };
  // A domain that caught the error and went on must not turn an outage into a pass.
  if (failure !== undefined && outcome.status === 'passed') throw failure.error;
  // With one turn, correct calls prove that enough was heard. Making no call, or having several turns, does not.
  const isProven = known.size === 1 && outcome.tool_calls.length > 0;
  const lost = hearings.find(({ said, heard }) => isUnrelated(said, heard));
  if (outcome.status === 'passed' && !isProven && lost) return { outcome: unheard(outcome, lost.said), hearings };
  return { outcome, hearings };
}

function hasWords(text: string): boolean {
  return spokenWords(withoutAnnotations(text)).length > 0;
}

/** Replays a failed case as text to tell mishearing from misunderstanding, unless the transcript was exact. */
async function attributeFailure(
  outcome: DetailedOutcome,
  hearings: readonly HeardUtterance[],
  trial: StageTrial,
): Promise<{ outcome: DetailedOutcome; attribution?: Attribution }> {
  if (outcome.status !== 'failed') return { outcome };
  if (hearings.every(({ said, heard }) => said === heard)) return { outcome, attribution: 'misunderstood' };
  const asText = await trial.play(async (text: string): Promise<string> => text);
  const attribution =
    asText.status === 'passed' ? 'misheard' : asText.status === 'failed' ? 'misunderstood' : 'unknown';
  return { outcome: withTextReplay(outcome, asText), attribution };
}

function slugOf(text: string): string {
  return text
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .slice(0, 30)
    .replace(/^-|-$/g, '');
}

async function keepAudio(
  hearings: readonly HeardUtterance[],
  { testCase, condition, trial }: StageTrial,
  folder?: string,
): Promise<Attachment[]> {
  const attachments: Attachment[] = [];
  // Slugs can be alike, and a rephrasing has the id of its case.
  const mark = digestOf(JSON.stringify([testCase.id, condition, trial, hearings[0]?.said])).slice(0, 8);
  for (const [turn, { said, audio }] of hearings.entries()) {
    if (audio === undefined) continue;
    const content = encodeWav(audio);
    attachments.push({ kind: 'audio', title: said, extension: 'wav', content });
    if (folder !== undefined)
      await writeFile(join(folder, `${slugOf(testCase.id)}_${slugOf(condition)}_${mark}_turn${turn}.wav`), content);
  }
  return attachments;
}
