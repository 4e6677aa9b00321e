const MIB = 1024 * 1024;

export const LIMITS = {
  fileBytes: 256 * MIB,
  /** YAML takes about 70 times its size in memory to parse. */
  yamlBytes: 16 * MIB,
  /** One record of a log, whose file may be of any size. */
  recordBytes: 64 * MIB,
  depth: 64,
  /** Values that YAML aliases may add to a file when they are expanded. */
  aliasedValues: 5_000_000,
  /** The most text that one alias may expand to. All aliases in a file together may expand to `fileBytes`. */
  aliasBytes: 16 * MIB,
} as const;

export function mebibytes(bytes: number): string {
  return `${Math.ceil(bytes / MIB)} MiB`;
}
