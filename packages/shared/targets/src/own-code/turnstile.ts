/** An async lock. Shared work runs concurrently. Exclusive work waits for all earlier work and blocks later work. */
export class Turnstile {
  private readonly sharing = new Set<Promise<unknown>>();
  private lastAlone: Promise<unknown> | undefined;

  async together<T>(work: () => Promise<T>): Promise<T> {
    while (this.lastAlone !== undefined) await this.lastAlone;
    const result = work();
    this.sharing.add(result);
    try {
      return await result;
    } finally {
      this.sharing.delete(result);
    }
  }

  alone<T>(work: () => Promise<T>): Promise<T> {
    const result = Promise.allSettled([this.lastAlone, ...this.sharing]).then(work);
    const over: Promise<void> = Promise.allSettled([result]).then(() => {
      if (this.lastAlone === over) this.lastAlone = undefined;
    });
    this.lastAlone = over;
    return result;
  }
}
