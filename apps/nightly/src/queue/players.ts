import { createWorker, type PlayOptions, type TrialJob, type TrialResult, type Worker } from '@rehearse/platform';

interface Player {
  worker: Promise<Worker>;
  busy: number;
  idle?: NodeJS.Timeout;
}

const IDLE_MS = 60_000;

/** The worker for each night. It reloads the suites and restarts its target for each one, and is closed when idle. */
export class Players {
  private readonly byNight = new Map<string, Player>();

  constructor(private readonly options: PlayOptions) {}

  async play(night: string, trial: TrialJob): Promise<TrialResult> {
    const player = this.byNight.get(night) ?? { worker: createWorker(this.options), busy: 0 };
    this.byNight.set(night, player);
    clearTimeout(player.idle);
    player.busy++;
    try {
      return await (await player.worker).play(trial);
    } finally {
      if (--player.busy === 0) player.idle = setTimeout(() => void this.release(night), IDLE_MS);
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.byNight.keys()].map((night) => this.release(night)));
  }

  private async release(night: string): Promise<void> {
    const player = this.byNight.get(night);
    this.byNight.delete(night);
    clearTimeout(player?.idle);
    // A failure to start was already reported as a job's answer.
    await Promise.allSettled([player?.worker.then((worker) => worker.close())]);
  }
}
