import { createRandom, InputError, type JsonObject, TargetError, truncate } from '@rehearse/core';
import { addNoise, changeSpeed } from './audio/effects.js';
import type { Audio } from './audio/pcm.js';
import { type Clip, ClipCache, readRecording } from './clips.js';
import type { Condition } from './conditions.js';
import { createSynthesiser, createTranscriber, nameOf, STT_FORMS, TTS_FORMS } from './services/connect.js';
import type { CallOptions, ServiceOptions, Synthesiser, Transcriber } from './services/service.js';

export interface ChannelOptions extends ServiceOptions {
  /** The address of a text-to-speech service. It is not needed when every case names a recording. */
  tts?: string;
  stt?: string;
  /** Where synthesised audio is kept between runs. */
  cacheDir?: string;
  cassette?: {
    mode: 'record' | 'replay';
    exchange<T>(kind: string, request: JsonObject, live: () => Promise<T>): Promise<T>;
  };
}

export interface Utterance extends Condition {
  text: string;
  /** The path of a WAV that takes the place of synthesis. */
  recording?: string;
  seed: number;
  trial: number;
}

/** What a cassette keeps. Audio would make it large and unreadable, and no verdict needs it. */
interface Transcript {
  heard: string;
  tts?: string;
  stt: string;
  tts_ms: number;
  stt_ms: number;
}

export interface HeardUtterance extends Transcript {
  said: string;
  /** What the recogniser was given. A replay has it only when the cache does. */
  audio?: Audio;
}

function required<T>(service: T | undefined, need: string, forms: string): T {
  if (service !== undefined) return service;
  throw new InputError({ message: `a full run needs ${need}`, remedy: `give it ${forms}` });
}

function applyCondition({ audio }: Clip, { text, voice = '', speed, snr, seed, trial }: Utterance): Audio {
  const paced = changeSpeed(audio, speed);
  return snr === undefined ? paced : addNoise(paced, snr, createRandom(seed, trial, voice, text));
}

/** The path from a speaker's words, through audio, to a transcript. */
export class Channel {
  private readonly synthesiser?: Synthesiser;
  private readonly transcriber?: Transcriber;
  private readonly cache: ClipCache;
  private readonly isReplay: boolean;

  constructor(private readonly options: ChannelOptions) {
    this.cache = new ClipCache(options.cacheDir);
    this.isReplay = options.cassette?.mode === 'replay';
    if (this.isReplay) return;
    this.synthesiser = options.tts === undefined ? undefined : createSynthesiser(options.tts, options);
    this.transcriber = createTranscriber(required(options.stt, '--stt', STT_FORMS), options);
  }

  async carry(utterance: Utterance, limits: CallOptions): Promise<HeardUtterance> {
    const { text, voice, speed, snr, seed, trial } = utterance;
    const recorded = utterance.recording === undefined ? undefined : await readRecording(utterance.recording);
    let audio: Audio | undefined;
    const live = async (): Promise<Transcript> => {
      const transcriber = required(this.transcriber, '--stt', STT_FORMS);
      const need = `--tts to say ${JSON.stringify(truncate(text, 60))}, which has no recording`;
      const clip = recorded ?? (await this.cache.get(required(this.synthesiser, need, TTS_FORMS), text, voice, limits));
      audio = applyCondition(clip, utterance);
      const { text: heard, latency_ms } = await transcriber.transcribe(audio, limits);
      return {
        heard,
        tts: recorded ? undefined : this.synthesiser?.name,
        stt: transcriber.name,
        tts_ms: clip.tts_ms,
        stt_ms: latency_ms,
      };
    };
    const noise = snr === undefined ? undefined : { snr, seed, trial };
    const request = { text, recording: recorded?.digest, voice, speed, noise };
    const transcript = await (this.options.cassette?.exchange('speech', request, live) ?? live());
    if (this.isReplay) this.requireSameServices(transcript);
    if (audio === undefined) {
      const clip = recorded ?? (await this.cache.find(transcript.tts ?? '', text, voice));
      audio = clip && applyCondition(clip, utterance);
    }
    return { ...transcript, said: text, audio };
  }

  /** A recorded transcript must come from the same services as this run asks for. */
  private requireSameServices(transcript: Transcript): void {
    for (const side of ['tts', 'stt'] as const) {
      const [wanted, recorded] = [this.options[side], transcript[side]];
      if (wanted === undefined || recorded === undefined || withoutHost(nameOf(wanted)) === withoutHost(recorded))
        continue;
      const change = `it was recorded with --${side} ${recorded}, and not ${nameOf(wanted)}`;
      throw new TargetError(
        'cassette_miss',
        `the cassette has no answer for this speech: ${change}. Record it again, or leave out --${side}.`,
      );
    }
  }
}

/** Drops the host and port, so that a service still matches at another address, as in CI. */
function withoutHost(address: string): string {
  return address.replace(/:\/\/[^/?]*\/?/, '://');
}
