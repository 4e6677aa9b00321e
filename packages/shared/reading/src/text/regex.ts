const compiled = new WeakMap<TemplateStringsArray, RegExp>();

/** A regular expression that is written over several lines. Each line break, and the indent after it, is left out. */
export function regex(written: TemplateStringsArray): RegExp {
  const pattern = compiled.get(written) ?? new RegExp(String.raw(written).replace(/\n */g, ''));
  compiled.set(written, pattern);
  return pattern;
}
