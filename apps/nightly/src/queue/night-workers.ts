import { createWorker, type PlayOptions, type TrialJob, type TrialResult, type Worker } from '@rehearse/platform';

interface NightWorker {
  worker: Promise<Worker>;
  busy: number;
  idle?: NodeJS.Timeout;
}

const IDLE_MS = 60_000;

/** The worker for each night. It reloads the suites and restarts its target for each one, and is closed when idle. */
export class NightWorkers {
  private readonly byNight = new Map<string, NightWorker>();

  constructor(private readonly options: PlayOptions) {}

  async play(night: string, trial: TrialJob): Promise<TrialResult> {
    const nightWorker = this.byNight.get(night) ?? { worker: createWorker(this.options), busy: 0 };
    this.byNight.set(night, nightWorker);
    clearTimeout(nightWorker.idle);
    nightWorker.busy++;
    try {
      return await (await nightWorker.worker).play(trial);
    } finally {
      if (--nightWorker.busy === 0) nightWorker.idle = setTimeout(() => void this.release(night), IDLE_MS);
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.byNight.keys()].map((night) => this.release(night)));
  }

  private async release(night: string): Promise<void> {
    const nightWorker = this.byNight.get(night);
    this.byNight.delete(night);
    clearTimeout(nightWorker?.idle);
    // A failure to start was already reported as a job's answer.
    await Promise.allSettled([nightWorker?.worker.then((worker) => worker.close())]);
  }
}
