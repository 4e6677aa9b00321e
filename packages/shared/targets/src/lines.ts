/** Splits streamed text into lines. */
export class LineSplitter {
  private partial = '';

  /** The number of characters buffered for the unfinished line. */
  get held(): number {
    return this.partial.length;
  }

  push(piece: string): string[] {
    const lines = piece.split('\n');
    lines[0] = this.partial + lines[0];
    this.partial = lines.pop() ?? '';
    return lines.map((line) => (line.endsWith('\r') ? line.slice(0, -1) : line));
  }

  /** Returns the last line, if it had no line break. */
  flush(): string[] {
    return this.partial === '' ? [] : this.push('\n');
  }
}
