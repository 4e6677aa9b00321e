/** Memoises a pure function of text, keeping the latest results. They are shared, so they must not be modified. */
export function memoised<Result>(compute: (text: string) => Result, most: number): (text: string) => Result {
  const kept = new Map<string, Result>();
  return (text) => {
    const result = kept.get(text) ?? compute(text);
    if (kept.size >= most) kept.clear();
    kept.set(text, result);
    return result;
  };
}
