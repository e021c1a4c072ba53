import { homography, rectangle, sides, type Quad } from "../src/photo/geometry.ts";

/** Red, green and blue from 0 to 255, in reading order. */
export interface Raster {
  width: number;
  height: number;
  data: Float32Array;
}

/** What lies beyond a picture, so that a board which fills it has an outer edge too. */
const BEYOND = 118;

function halved({ width: whole, height: high, data: from }: Raster): Raster {
  const [width, height] = [whole >> 1, high >> 1];
  const data = new Float32Array(3 * width * height);
  for (let y = 0, to = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      for (let at = 6 * (y * whole + x), end = at + 3; at < end; at++) {
        data[to++] = (from[at] + from[at + 3] + from[at + 3 * whole] + from[at + 3 * whole + 3]) / 4;
      }
    }
  }
  return { width, height, data };
}

/** A picture at ever smaller scales, so that any part of it can be sampled smoothly. */
export class Picture {
  readonly width: number;
  readonly height: number;
  readonly whole: Quad;
  readonly #levels: Raster[];

  constructor({ width, height, data: pixels }: ImageData) {
    const data = new Float32Array(3 * width * height);
    for (let pixel = 0; pixel < width * height; pixel++) {
      // What is transparent counts as white.
      const opacity = pixels[4 * pixel + 3] / 255;
      for (let k = 0; k < 3; k++) data[3 * pixel + k] = 255 + (pixels[4 * pixel + k] - 255) * opacity;
    }
    [this.width, this.height, this.whole] = [width, height, rectangle(0, 0, width, height)];
    let level: Raster = { width, height, data };
    this.#levels = [level];
    while (Math.min(level.width, level.height) >= 16) this.#levels.push((level = halved(level)));
  }

  /** A part of it, seen from straight above. */
  warp(quad: Quad, width: number, height: number, softness = 1): Raster {
    const { a, b, c, d, e, f, g, h } = homography(quad);
    const size = sides(quad);
    const step = softness * Math.sqrt((size.width * size.height) / (width * height));
    const level = Math.max(0, Math.min(Math.floor(Math.log2(step) + 0.35), this.#levels.length - 1));
    const { width: wide, height: high, data: from } = this.#levels[level];
    const [scale, data] = [2 ** -level, new Float32Array(3 * width * height).fill(BEYOND)];
    for (let row = 0; row < height; row++) {
      const v = (row + 0.5) / height;
      for (let col = 0; col < width; col++) {
        const u = (col + 0.5) / width;
        const factor = scale / (g * u + h * v + 1);
        const x = (a * u + b * v + c) * factor - 0.5;
        const y = (d * u + e * v + f) * factor - 0.5;
        if (!(x > -1 && y > -1 && x < wide + 0.5 && y < high + 0.5 && wide > 1 && high > 1)) continue;
        const left = Math.min(Math.max(0, x | 0), wide - 2);
        const top = Math.min(Math.max(0, y | 0), high - 2);
        const right = Math.min(Math.max(0, x - left), 1);
        const down = Math.min(Math.max(0, y - top), 1);
        for (let k = 0, at = 3 * (top * wide + left), below = at + 3 * wide; k < 3; k++, at++, below++) {
          const upper = from[at] + (from[at + 3] - from[at]) * right;
          const lower = from[below] + (from[below + 3] - from[below]) * right;
          data[3 * (row * width + col) + k] = upper + (lower - upper) * down;
        }
      }
    }
    return { width, height, data };
  }
}

export function toBitmap({ width, height, data }: Raster): Promise<ImageBitmap> {
  const image = new ImageData(width, height);
  image.data.fill(255);
  for (let pixel = 0; pixel < width * height; pixel++) {
    for (let k = 0; k < 3; k++) image.data[4 * pixel + k] = data[3 * pixel + k];
  }
  return createImageBitmap(image);
}
