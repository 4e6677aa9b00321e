/** An async lock. Shared work runs concurrently. Exclusive work waits for all earlier work and blocks later work. */
export class SharedLock {
  private readonly sharing = new Set<Promise<unknown>>();
  private lastExclusive: Promise<unknown> | undefined;

  async shared<T>(work: () => Promise<T>): Promise<T> {
    while (this.lastExclusive !== undefined) await this.lastExclusive;
    const result = work();
    this.sharing.add(result);
    try {
      return await result;
    } finally {
      this.sharing.delete(result);
    }
  }

  exclusive<T>(work: () => Promise<T>): Promise<T> {
    const result = Promise.allSettled([this.lastExclusive, ...this.sharing]).then(work);
    const over: Promise<void> = Promise.allSettled([result]).then(() => {
      if (this.lastExclusive === over) this.lastExclusive = undefined;
    });
    this.lastExclusive = over;
    return result;
  }
}
