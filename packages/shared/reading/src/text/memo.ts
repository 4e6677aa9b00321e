/** Keeps the latest results of a pure function of text. They are shared, so nothing may change them. */
export function memoised<Result>(compute: (text: string) => Result, most: number): (text: string) => Result {
  const kept = new Map<string, Result>();
  return (text) => {
    const result = kept.get(text) ?? compute(text);
    if (kept.size >= most) kept.clear();
    kept.set(text, result);
    return result;
  };
}
