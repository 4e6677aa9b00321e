import { TargetError, tryParseExactJson } from '@rehearse/core';
import { LineSplitter } from '../lines.js';
import { excerpt } from '../values.js';
import { type HttpResponse, notJson } from './response.js';

/** OpenAI's end marker, the one event that is not JSON. */
export const DONE: unique symbol = Symbol('done');

const TIME_TO_CLOSE_MS = 1000;

type OnEvent = (event: unknown) => void;

/**
 * Reads a streamed body as JSON values. The format is detected from the body: server-sent events, JSON lines, or a
 * single document (sent by servers that report an error or ignore `stream`).
 */
export function readEvents(response: HttpResponse, onEvent: OnEvent): Promise<void> {
  return new Promise((resolve, reject) => {
    const lines = new LineSplitter();
    const parser = new EventParser((event) => {
      onEvent(event);
      if (event !== DONE) return;
      // The reply is whole, even if the server keeps the connection open or now drops it.
      resolve();
      setTimeout(() => response.body.destroy(), TIME_TO_CLOSE_MS).unref();
    });
    const feed = (complete: string[]): void => {
      for (const line of complete) parser.add(line);
    };
    response
      .read((text) => feed(lines.push(text)))
      .then(() => feed(lines.flush()))
      .then(() => parser.end())
      .then(resolve, reject);
  });
}

class EventParser {
  private name = '';
  private data: string[] = [];
  /** Collects lines as one JSON document, from the first line that is neither an event nor a complete value. */
  private document: string[] = [];
  private events = 0;

  constructor(private readonly onEvent: OnEvent) {}

  add(line: string): void {
    if (this.document.length > 0) this.document.push(line);
    else if (line.startsWith('data:')) this.addData(line.slice('data:'.length).trim());
    else if (line.startsWith('event:')) this.name = line.slice('event:'.length).trim();
    else if (line.startsWith('error:')) this.emit({ error: tryParseExactJson(line.slice('error:'.length)) ?? line });
    else if (line.trim() === '') this.endEvent();
    else if (!/^(id|retry)?:/.test(line)) this.addBare(line);
  }

  end(): void {
    const rest = [...this.data, ...this.document].join('\n');
    if (rest === '') return;
    const value = tryParseExactJson(rest);
    if (value !== undefined) this.emit(value);
    else if (this.events === 0 && this.data.length === 0) throw notJson(rest);
    else throw new TargetError('outage', `the stream broke off at ${excerpt(rest)}`);
  }

  /** A whole value is passed on at once, since some servers leave out the blank line between events. */
  private addData(data: string): void {
    if (data === '') return;
    const isFirst = this.data.length === 0;
    const value = isFirst ? (data === '[DONE]' ? DONE : tryParseExactJson(data)) : undefined;
    if (value === undefined) this.data.push(data);
    else this.emit(value);
  }

  private addBare(line: string): void {
    const value = tryParseExactJson(line);
    if (value === undefined) this.document.push(line);
    else this.emit(value);
  }

  private endEvent(): void {
    const text = this.data.splice(0).join('\n');
    if (text !== '' && this.name !== 'ping') {
      const value = tryParseExactJson(text);
      if (value === undefined && this.name !== 'error') throw notJson(text);
      this.emit(value ?? text);
    }
    this.name = '';
  }

  private emit(value: unknown): void {
    this.events++;
    const isBareError = this.name === 'error' && !Object.hasOwn(Object(value), 'error');
    if (this.name !== 'ping') this.onEvent(isBareError ? { error: value } : value);
  }
}
