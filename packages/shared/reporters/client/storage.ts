// A browser may refuse storage to a file, or have no room left.

export function readStored(name: string): string | undefined {
  try {
    return localStorage.getItem(`rehearse ${name}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Tells whether the value was stored. */
export function writeStored(name: string, value: string): boolean {
  try {
    localStorage.setItem(`rehearse ${name}`, value);
    return true;
  } catch {
    return false;
  }
}
