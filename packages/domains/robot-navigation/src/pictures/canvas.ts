import { PNG } from 'pngjs';
import { GLYPH_HEIGHT, GLYPH_WIDTH, glyphsOf } from './font.js';

const LONGEST_LABEL = 20;

interface LabelBox {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** Pixels from the top left. A colour is 0xrrggbb, and what falls outside is not drawn. */
export class Canvas {
  private readonly data: Buffer;
  private readonly labelBoxes: LabelBox[] = [];

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.data = Buffer.alloc(width * height * 3);
  }

  paint(x: number, y: number, colour: number): void {
    if (!(x >= 0 && y >= 0 && x < this.width && y < this.height)) return;
    const { data } = this;
    const at = (y * this.width + x) * 3;
    data[at] = colour >> 16;
    data[at + 1] = (colour >> 8) & 255;
    data[at + 2] = colour & 255;
  }

  /** From the first corner up to, and not including, the second. */
  fill(left: number, top: number, right: number, bottom: number, colour: number): void {
    const [lastX, lastY] = [Math.min(this.width, Math.round(right)), Math.min(this.height, Math.round(bottom))];
    for (let y = Math.max(0, Math.round(top)); y < lastY; y++) {
      for (let x = Math.max(0, Math.round(left)); x < lastX; x++) this.paint(x, y, colour);
    }
  }

  disc(x: number, y: number, radius: number, colour: number): void {
    const reach = Math.floor(radius);
    for (let dy = -reach; dy <= reach; dy++) {
      for (let dx = -reach; dx <= reach; dx++)
        if (dx * dx + dy * dy <= radius * radius) this.paint(Math.round(x) + dx, Math.round(y) + dy, colour);
    }
  }

  /** Black capitals on a white plate, near the point, in the picture, and off earlier labels if it can be. */
  label(text: string, x: number, y: number, scale: number = 1): void {
    const glyphs = glyphsOf(text).slice(0, LONGEST_LABEL);
    const [width, height] = [(glyphs.length * (GLYPH_WIDTH + 1) + 1) * scale, (GLYPH_HEIGHT + 2) * scale];
    const left = Math.round(Math.max(0, Math.min(this.width - width, x - width / 2)));
    const tops = [0, 1, -1, 2, -2].map((lines) =>
      Math.round(Math.max(0, Math.min(this.height - height, y + (lines - 0.5) * height))),
    );
    const isFree = (at: number): boolean =>
      this.labelBoxes.every(
        (plate) =>
          left >= plate.left + plate.width ||
          plate.left >= left + width ||
          at >= plate.top + plate.height ||
          plate.top >= at + height,
      );
    const top = tops.find(isFree) ?? (tops[0] as number);
    this.labelBoxes.push({ left, top, width, height });
    this.fill(left, top, left + width, top + height, 0xffffff);
    for (const [index, rows] of glyphs.entries()) {
      for (const [row, bits] of rows.entries()) {
        for (let column = 0; column < GLYPH_WIDTH; column++) {
          const [atX, atY] = [left + (1 + index * (GLYPH_WIDTH + 1) + column) * scale, top + (1 + row) * scale];
          if (bits & (16 >> column)) this.fill(atX, atY, atX + scale, atY + scale, 0x000000);
        }
      }
    }
  }

  toDataUrl(): string {
    const image = new PNG({ width: this.width, height: this.height });
    image.data = this.data;
    const bytes = PNG.sync.write(image, { colorType: 2, inputColorType: 2, inputHasAlpha: false, filterType: 2 });
    return `data:image/png;base64,${bytes.toString('base64')}`;
  }
}
