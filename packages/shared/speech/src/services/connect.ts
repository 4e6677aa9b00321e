import { createRedactor, InputError, messageOf, round, TargetError, withTimeout } from '@rehearse/core';
import { resample } from '../audio/effects.js';
import { type Audio, isSilent } from '../audio/pcm.js';
import { withoutAnnotations } from '../silence.js';
import { jarvisSynthesis, jarvisTranscription } from './jarvis.js';
import { endpointAt, endpointForModel, type OpenAiEndpoint, openAiSynthesis, openAiTranscription } from './openai.js';
import { espeakSynthesis, whisperCppTranscription } from './programs.js';
import {
  type CallOptions,
  RECOGNITION_RATE,
  type ServiceOptions,
  type Synthesise,
  type Synthesiser,
  type Transcribe,
  type Transcriber,
} from './service.js';
import { wyomingSynthesis, wyomingTranscription } from './wyoming.js';

const DEFAULT_TIMEOUT_MS = 60_000;
const NETWORK_FORMS = 'wyoming://HOST:PORT, openai:MODEL, http(s)://HOST/v1, jarvis:URL';
export const TTS_FORMS: string = `${NETWORK_FORMS} or espeak-ng`;
export const STT_FORMS: string = `${NETWORK_FORMS} or whisper.cpp:MODEL_FILE`;

export const nameOf: (address: string) => string = createRedactor([]);

function urlOf(address: string): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url?.hostname) throw new InputError(`"${nameOf(address)}" is not a URL with a host`);
  if (url.username || url.password) {
    throw new InputError({
      message: `${nameOf(address)} has credentials in it`,
      remedy: 'put the key in SPEECH_API_KEY',
    });
  }
  return url;
}

function split(address: string): { scheme: string; rest: string } {
  const [scheme = '', ...rest] = address.split(':');
  return { scheme: scheme.toLowerCase(), rest: rest.join(':') };
}

function openAiEndpoint(address: string, options: ServiceOptions): OpenAiEndpoint | undefined {
  const url = /^(?:openai:)?(https?:.*)/i.exec(address)?.[1];
  if (url !== undefined) return endpointAt(urlOf(url), options);
  const { scheme, rest } = split(address);
  return scheme === 'openai' ? endpointForModel(rest, options) : undefined;
}

function synthesisAt(address: string, options: ServiceOptions): Synthesise {
  const { scheme, rest } = split(address);
  if (scheme === 'wyoming' || scheme === 'tcp') return wyomingSynthesis(urlOf(address));
  if (scheme === 'jarvis') return jarvisSynthesis(urlOf(rest), options);
  if (/^espeak(-ng)?$/.test(address)) return espeakSynthesis(options);
  const endpoint = openAiEndpoint(address, options);
  if (endpoint !== undefined) return openAiSynthesis(endpoint);
  throw new InputError({ message: `"${nameOf(address)}" is not a text-to-speech service`, remedy: `use ${TTS_FORMS}` });
}

function transcriptionAt(address: string, options: ServiceOptions): Transcribe {
  const { scheme, rest } = split(address);
  if (scheme === 'wyoming' || scheme === 'tcp') return wyomingTranscription(urlOf(address));
  if (scheme === 'jarvis') return jarvisTranscription(urlOf(rest), options);
  if (/^whisper[.-]cpp$/.test(scheme)) return whisperCppTranscription(rest, options);
  const endpoint = openAiEndpoint(address, options);
  if (endpoint !== undefined) return openAiTranscription(endpoint);
  throw new InputError({ message: `"${nameOf(address)}" is not a speech-to-text service`, remedy: `use ${STT_FORMS}` });
}

function explained(error: unknown, label: string): unknown {
  if (error instanceof InputError) return error;
  const kind = error instanceof TargetError ? error.kind : error instanceof RangeError ? 'bad_reply' : 'outage';
  // A host with two addresses gives a reason for each.
  const message = messageOf(error instanceof AggregateError ? error.errors[0] : error);
  return new TargetError(kind, `${label} failed: ${message}`, { cause: error });
}

type Caller = <T extends object>(
  work: (signal: AbortSignal) => Promise<T>,
  options: CallOptions,
) => Promise<T & { latency_ms: number }>;

/**
 * One call at a time: a local service queues the rest anyway, and the wait would count as latency and as a time-out.
 */
function callerFor(label: string): Caller {
  let queue: Promise<unknown> = Promise.resolve();
  return (work, { signal, timeoutMs = DEFAULT_TIMEOUT_MS }) => {
    const result = queue.then(async () => {
      const started = performance.now();
      const answer = await withTimeout(work, { signal, timeoutMs }).catch((error: unknown) => {
        throw signal?.aborted ? error : explained(error, label);
      });
      return { ...answer, latency_ms: round(performance.now() - started) };
    });
    queue = result.catch(() => {});
    return result;
  };
}

export function createSynthesiser(address: string, options: ServiceOptions = {}): Synthesiser {
  const name = nameOf(address);
  const synthesise = synthesisAt(address, options);
  const call = callerFor(`text to speech at ${name}`);
  return {
    name,
    synthesise: (text, { voice, ...limits } = {}) =>
      call(async (signal: AbortSignal): Promise<{ audio: Audio }> => {
        const audio = await synthesise(text, voice, signal);
        if (isSilent(audio))
          throw new RangeError(audio.samples.length === 0 ? 'it gave no audio' : 'it gave no audio, only silence');
        return { audio };
      }, limits),
  };
}

export function createTranscriber(address: string, options: ServiceOptions = {}): Transcriber {
  const name = nameOf(address);
  const transcribe = transcriptionAt(address, options);
  const call = callerFor(`speech to text at ${name}`);
  return {
    name,
    transcribe: (audio, limits = {}) =>
      call(async (signal: AbortSignal): Promise<{ text: string }> => {
        const text = await transcribe(resample(audio, RECOGNITION_RATE), signal);
        return { text: withoutAnnotations(text) };
      }, limits),
  };
}
