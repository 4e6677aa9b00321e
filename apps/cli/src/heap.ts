import { setFlagsFromString } from 'node:v8';

/** Left alone, V8 lets the heap grow to four times what is live, which for a large input is hundreds of megabytes. */
export function limitHeapGrowth(): void {
  setFlagsFromString('--heap-growing-percent=25');
}
