import type { Row, Status } from '@rehearse/core';
import { causeOf, headingOf } from '../content/explain.js';
import { oneLine } from '../content/printable.js';
import { formatDuration } from '../content/values.js';
import type { OutputStream } from '../options.js';
import type { Style } from './style.js';

export interface Progress {
  add(row: Row): void;
  stop(): void;
}

const REDRAW_MS = 100;
/** In a log, progress is printed only this often. */
const LOG_MS = 15_000;
const BAR_WIDTH = 20;
const CLEAR_LINE = '\r\x1b[2K';
const MOST_ANNOUNCED = 20;

/** On a screen, one line that is redrawn, with failures above it as they happen. In a log, a line now and then. */
export function startProgress(total: number, stream: OutputStream, style: Style, isLive: boolean): Progress {
  const counts: Record<Status, number> = { passed: 0, failed: 0, error: 0, skipped: 0 };
  const startedAt = Date.now();
  let done = 0;
  let drawnAt = startedAt;

  const draw = (): void => {
    drawnAt = Date.now();
    const { passed, failed, error } = counts;
    const elapsed = `${formatDuration(Math.max(1000, drawnAt - startedAt))}`;
    const state = `${done}/${total}  ${passed} passed, ${failed} failed, ${error} errored  ${elapsed}`;
    const filled = Math.min(BAR_WIDTH, Math.floor((BAR_WIDTH * done) / Math.max(1, total)));
    const line = `${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} ${state}`;
    // A line that wraps cannot be redrawn.
    stream.write(isLive ? CLEAR_LINE + line.slice(0, (stream.columns || 80) - 1) : `${state}\n`);
  };
  const period = isLive ? REDRAW_MS : LOG_MS;
  const drawIfDue = (): void => {
    if (Date.now() - drawnAt >= period) draw();
  };
  const timer = setInterval(drawIfDue, REDRAW_MS).unref();

  return {
    add(row: Row): void {
      done++;
      counts[row.status]++;
      if (isLive && row.status === 'failed' && counts.failed <= MOST_ANNOUNCED) {
        const line = oneLine(`${headingOf(row)}: ${causeOf(row)}`, style.width - 3);
        stream.write(`${CLEAR_LINE}${style.paint('bad', '✗')} ${line}\n`);
      }
      // A target in this process may never let the timer run.
      drawIfDue();
    },
    stop(): void {
      clearInterval(timer);
      if (isLive) stream.write(CLEAR_LINE);
    },
  };
}
