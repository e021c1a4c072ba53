import {
  homography,
  mapCorners,
  rectangle,
  sides,
  type Homography,
  type Quad,
} from "../src/photo/geometry.ts";

/** Red, green and blue from 0 to 255, in reading order. */
export interface Raster {
  width: number;
  height: number;
  data: Float32Array;
}

/** What lies beyond a picture, so that a board which fills it has an outer edge too. */
const BEYOND = 118;

/** Four bytes for each, as a canvas has them. */
type Pixels = Pick<ImageData, "width" | "height" | "data">;

function halved({ width: whole, height: high, data: from }: Pixels): Pixels {
  const [width, height] = [whole >> 1, high >> 1];
  const data = new Uint8ClampedArray(4 * width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      for (let k = 0, at = 8 * (y * whole + x), below = at + 4 * whole; k < 3; k++, at++, below++) {
        data[4 * (y * width + x) + k] = (from[at] + from[at + 4] + from[below] + from[below + 4] + 2) >> 2;
      }
    }
  }
  return { width, height, data };
}

/** Fills a row of a raster from where a homography puts it, by bilinear interpolation. */
function sample(
  { width, height, data }: Pixels,
  { a, b, c, d, e, f, g, h }: Homography,
  { width: cols, height: rows, data: warped }: Raster,
  row: number,
) {
  const v = (row + 0.5) / rows;
  for (let col = 0, to = 3 * row * cols; col < cols; col++, to += 3) {
    const u = (col + 0.5) / cols;
    const factor = 1 / (g * u + h * v + 1);
    let x = (a * u + b * v + c) * factor;
    let y = (d * u + e * v + f) * factor;
    if (!(x >= 0 && y >= 0 && x < width - 1 && y < height - 1)) {
      if (!(x > -1 && y > -1 && x < width + 0.5 && y < height + 0.5 && width > 1 && height > 1)) {
        warped[to] = warped[to + 1] = warped[to + 2] = BEYOND;
        continue;
      }
      // The outermost pixels have no neighbour beyond them.
      x = Math.min(Math.max(0, x), width - 1.001);
      y = Math.min(Math.max(0, y), height - 1.001);
    }
    const right = x - (x | 0);
    const down = y - (y | 0);
    for (let k = 0, at = 4 * ((y | 0) * width + (x | 0)), below = at + 4 * width; k < 3; k++, at++, below++) {
      const upper = data[at] + (data[at + 4] - data[at]) * right;
      const lower = data[below] + (data[below + 4] - data[below]) * right;
      warped[to + k] = upper + (lower - upper) * down;
    }
  }
}

/** An opaque picture at ever smaller scales, so that any part of it can be sampled smoothly. */
export class Picture {
  readonly width: number;
  readonly height: number;
  readonly whole: Quad;
  readonly #levels: Pixels[];

  constructor({ width, height, data }: ImageData) {
    let level = { width, height, data };
    [this.width, this.height, this.whole] = [width, height, rectangle(0, 0, width, height)];
    this.#levels = [level];
    while (Math.min(level.width, level.height) >= 16) this.#levels.push((level = halved(level)));
  }

  /** A part of it, seen from straight above. */
  warp(quad: Quad, width: number, height: number, softness = 1): Raster {
    const size = sides(quad);
    const step = softness * Math.sqrt((size.width * size.height) / (width * height));
    const level = Math.max(0, Math.min(Math.floor(Math.log2(step) + 0.35), this.#levels.length - 1));
    // A pixel's colour is that of its centre.
    const map = homography(mapCorners(quad, ([x, y]) => [x / 2 ** level - 0.5, y / 2 ** level - 0.5]));
    const raster = { width, height, data: new Float32Array(3 * width * height) };
    for (let row = 0; row < height; row++) sample(this.#levels[level], map, raster, row);
    return raster;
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
