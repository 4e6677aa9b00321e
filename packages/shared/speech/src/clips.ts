import { createHash } from 'node:crypto';
import { mkdir, readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError, messageOf } from '@rehearse/core';
import { resample } from './audio/effects.js';
import { type Audio, isSilent, LARGEST_AUDIO_BYTES } from './audio/pcm.js';
import { decodeWav, encodeWav } from './audio/wav.js';
import { type CallOptions, RECOGNITION_RATE, type Synthesiser } from './services/service.js';

/** Clean speech at the rate of recognition. */
export interface Clip {
  audio: Audio;
  /** How long the synthesis took when it was made. */
  tts_ms: number;
}

export function digestOf(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex').slice(0, 24);
}

export async function readRecording(file: string): Promise<Clip & { digest: string }> {
  try {
    const stats = await stat(file);
    if (!stats.isFile() || stats.size > LARGEST_AUDIO_BYTES)
      throw new RangeError(`it is not a file of at most ${LARGEST_AUDIO_BYTES / 2 ** 20} MiB`);
    const bytes = await readFile(file);
    const audio = decodeWav(bytes);
    if (isSilent(audio)) throw new RangeError('it has no sound in it');
    return { audio: resample(audio, RECOGNITION_RATE), tts_ms: 0, digest: digestOf(bytes) };
  } catch (error) {
    throw new InputError({ file, message: `cannot use the recording: ${messageOf(error)}` });
  }
}

/** Synthesises each utterance once for each voice. Some services never say a thing the same way twice. */
export class ClipCache {
  private readonly clips = new Map<string, Promise<Clip>>();

  constructor(private readonly folder: string | undefined) {}

  get(service: Synthesiser, text: string, voice: string | undefined, limits: CallOptions): Promise<Clip> {
    const key = keyOf(service.name, text, voice);
    const make = async (): Promise<Clip> => {
      const { audio, latency_ms } = await service.synthesise(text, { ...limits, voice });
      const wav = encodeWav(resample(audio, RECOGNITION_RATE));
      await this.write(key, wav, latency_ms);
      // Through the WAV, so that a fresh clip and a cached one are the same to the bit.
      return { audio: decodeWav(wav), tts_ms: latency_ms };
    };
    const known = this.clips.get(key);
    if (known !== undefined) return known;
    const clip = this.find(service.name, text, voice).then((found) => found ?? make());
    this.clips.set(key, clip);
    // Once a clip is cached on disk, drop it from memory.
    clip.then(
      () => this.folder !== undefined && this.clips.delete(key),
      () => this.clips.delete(key),
    );
    return clip;
  }

  /** Undefined for a clip that is absent or damaged. */
  async find(service: string, text: string, voice: string | undefined): Promise<Clip | undefined> {
    if (this.folder === undefined) return undefined;
    const path = join(this.folder, keyOf(service, text, voice));
    try {
      const [wav, facts] = await Promise.all([readFile(`${path}.wav`), readFile(`${path}.json`, 'utf8')]);
      const { digest, tts_ms } = JSON.parse(facts);
      return digest === digestOf(wav) ? { audio: decodeWav(wav), tts_ms } : undefined;
    } catch {
      return undefined;
    }
  }

  private async write(key: string, wav: Uint8Array, tts_ms: number): Promise<void> {
    if (this.folder === undefined) return;
    const path = join(this.folder, key);
    await mkdir(this.folder, { recursive: true });
    await writeFile(`${path}.wav`, wav);
    await writeFile(`${path}.json`, JSON.stringify({ digest: digestOf(wav), tts_ms }));
  }
}

function keyOf(service: string, text: string, voice: string | undefined): string {
  return digestOf(JSON.stringify([service, voice, text]));
}
