import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { createRequire } from 'node:module';
import { pipeline, type Readable } from 'node:stream';
import { StringDecoder } from 'node:string_decoder';
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import { messageOf, TargetError, tryParseExactJson } from '@rehearse/core';
import { MAX_REPLY_BYTES, replyTooLarge } from '../limits.js';
import { excerpt } from '../values.js';

/** A response whose body is read once, within a limit, without the cost of web streams. */
export class HttpResponse {
  readonly status: number;
  readonly ok: boolean;
  /** Decompressed. */
  readonly body: Readable;
  private whole?: Promise<string>;

  constructor(private readonly message: IncomingMessage) {
    this.status = message.statusCode ?? 0;
    this.ok = this.status >= 200 && this.status < 300;
    this.body = decompress(message);
  }

  get headers(): IncomingHttpHeaders {
    return this.message.headers;
  }

  get contentType(): string {
    return this.message.headers['content-type']?.toLowerCase() ?? '';
  }

  /**
   * Passes the body to `onText` as it arrives. If `onText` throws, the connection is closed and the error is rethrown.
   */
  async read(onText: (text: string) => void): Promise<void> {
    if (this.whole !== undefined) return this.whole.then(onText);
    // JSON and event streams are UTF-8 by their standards, whatever label a server puts on them.
    const charset = /^text\/plain.*charset="?([\w-]+)/.exec(this.contentType)?.[1] ?? 'utf-8';
    const decoder = decoderFor(charset);
    if (decoder === undefined) {
      this.body.destroy();
      throw new TargetError('bad_reply', `the reply is in the unknown charset "${charset}"; send UTF-8`);
    }
    await this.readBytes((bytes) => onText(decoder.write(bytes)), MAX_REPLY_BYTES);
    const rest = decoder.end();
    if (rest) onText(rest);
  }

  text(): Promise<string> {
    let text = '';
    this.whole ??= this.read((piece) => {
      text += piece;
    }).then(() => text);
    return this.whole;
  }

  async json(): Promise<unknown> {
    const text = await this.text();
    const value = tryParseExactJson(text);
    if (value === undefined) throw notJson(text);
    return value;
  }

  async bytes(limit: number): Promise<Buffer> {
    const chunks: Buffer[] = [];
    await this.readBytes((chunk) => chunks.push(chunk), limit);
    return Buffer.concat(chunks);
  }

  private readBytes(onBytes: (bytes: Buffer) => void, limit: number): Promise<void> {
    const { body } = this;
    let size = 0;
    return new Promise((resolve, reject) => {
      const cutShort = (cause?: unknown): void =>
        reject(new TargetError('outage', `the reply was cut short (${messageOf(cause ?? 'closed')})`, { cause }));
      if (body.destroyed) return cutShort(body.errored);
      body.on('error', cutShort).on('end', resolve);
      body.on('data', (bytes: Buffer) => {
        try {
          size += bytes.length;
          if (size > limit) throw replyTooLarge(limit);
          onBytes(bytes);
        } catch (error) {
          reject(error);
          body.destroy();
        }
      });
    });
  }
}

interface Decoder {
  write(bytes: Buffer): string;
  end(): string | undefined;
}

/** Drops a byte-order mark, as `TextDecoder` would, which is costly to make for every reply. */
class Utf8Decoder extends StringDecoder {
  private hasBegun = false;

  override write(bytes: Buffer): string {
    const text = super.write(bytes);
    if (this.hasBegun || text === '') return text;
    this.hasBegun = true;
    return text.replace(/^\uFEFF/, '');
  }
}

/** Few servers send anything but UTF-8, so the tables of other charsets load on first use. */
function decoderFor(charset: string): Decoder | undefined {
  if (charset === 'utf-8') return new Utf8Decoder();
  const iconv: typeof import('iconv-lite') = createRequire(import.meta.url)('iconv-lite');
  return iconv.encodingExists(charset) ? iconv.getDecoder(charset) : undefined;
}

export function notJson(text: string): TargetError {
  if (text.startsWith('{"')) return new TargetError('outage', `the reply's JSON breaks off: ${excerpt(text)}`);
  return new TargetError('bad_reply', `the reply is not JSON: ${excerpt(text)}`);
}

function decompress(message: IncomingMessage): Readable {
  const encoding = message.headers['content-encoding'];
  if (encoding !== 'gzip' && encoding !== 'deflate' && encoding !== 'br') return message;
  // A decompression error destroys the returned stream, so its reader sees the error.
  return pipeline(message, encoding === 'br' ? createBrotliDecompress() : createUnzip(), () => {});
}
