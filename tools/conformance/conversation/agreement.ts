export interface Agreement {
  precision: number;
  recall: number;
  f1: number;
  positives: number;
  items: number;
}

export type Pair = readonly [predicted: boolean, labelled: boolean];

export function agreementOf(pairs: readonly Pair[]): Agreement {
  const found = pairs.filter(([predicted]) => predicted).length;
  const positives = pairs.filter(([, labelled]) => labelled).length;
  const right = pairs.filter(([predicted, labelled]) => predicted && labelled).length;
  const f1 = (2 * right) / (found + positives || 1);
  return { precision: right / (found || 1), recall: right / (positives || 1), f1, positives, items: pairs.length };
}

export function formatAgreement({ precision, recall, f1, positives, items }: Agreement): string {
  return (
    `precision ${precision.toFixed(2)}, recall ${recall.toFixed(2)}, ` +
    `F1 ${f1.toFixed(2)} (${positives} of ${items})`
  );
}
