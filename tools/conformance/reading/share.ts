/** "3 of 40 (7.5%)". */
export function share(count: number, total: number): string {
  return `${count} of ${total} (${((100 * count) / (total || 1)).toFixed(1)}%)`;
}
