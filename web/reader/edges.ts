import type { Raster } from "./raster.ts";

/** A step of so many levels for each pixel counts as half an edge. Faint seams must count nearly as much as bold lines. */
const HALF_EDGE = 5;

export const saturated = (step: number) => step / (step + HALF_EDGE);

/** The structure tensor of Sobel's gradients, over the colours. */
export function gradients({ width, height, data }: Raster) {
  const [xx, xy, yy] = [0, 1, 2].map(() => new Float32Array(width * height));
  const line = 3 * width;
  for (let y = 1; y < height - 1; y++) {
    for (let pixel = y * width + 1; pixel < (y + 1) * width - 1; pixel++) {
      let across = 0;
      let both = 0;
      let down = 0;
      for (let at = 3 * pixel; at < 3 * pixel + 3; at++) {
        const falling = data[at + line + 3] - data[at - line - 3];
        const rising = data[at - line + 3] - data[at + line - 3];
        const dx = (2 * (data[at + 3] - data[at - 3]) + falling + rising) / 8;
        const dy = (2 * (data[at + line] - data[at - line]) + falling - rising) / 8;
        across += dx * dx;
        both += dx * dy;
        down += dy * dy;
      }
      xx[pixel] = across / 3;
      xy[pixel] = both / 3;
      yy[pixel] = down / 3;
    }
  }
  return { xx, xy, yy };
}

/** How much of an edge there is along one axis of a raster, summed so that any box can be read at once. */
export class Edges {
  readonly #sums: Float64Array;

  /** `strengths` has `across` positions for each of `along` lengths. */
  private constructor(
    readonly across: number,
    readonly along: number,
    strengths: Float32Array,
  ) {
    const stride = across + 1;
    const sums = (this.#sums = new Float64Array(stride * (along + 1)));
    for (let y = 0; y < along; y++) {
      for (let x = 0, sum = 0; x < across; x++) {
        sum += strengths[y * across + x];
        sums[(y + 1) * stride + x + 1] = sums[y * stride + x + 1] + sum;
      }
    }
  }

  /** The upright ones, and the level ones. */
  static of(raster: Raster): [Edges, Edges] {
    const { width, height } = raster;
    const { xx, yy } = gradients(raster);
    const [upright, level] = [0, 1].map(() => new Float32Array(width * height));
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const lean = Math.sqrt(xx[y * width + x]) - Math.sqrt(yy[y * width + x]);
        if (lean > 0) upright[y * width + x] = saturated(lean);
        else level[x * height + y] = saturated(-lean);
      }
    }
    return [new Edges(width, height, upright), new Edges(height, width, level)];
  }

  /** Over the positions from `first` up to `end`, and the lengths from `from` up to `to`. */
  mean(first: number, end: number, from: number, to: number): number {
    const { across, along } = this;
    const left = Math.min(Math.max(0, Math.round(first)), across);
    const right = Math.min(Math.max(0, Math.round(end)), across);
    const top = Math.min(Math.max(0, Math.round(from)), along) * (across + 1);
    const bottom = Math.min(Math.max(0, Math.round(to)), along) * (across + 1);
    const sum =
      this.#sums[bottom + right] -
      this.#sums[bottom + left] -
      this.#sums[top + right] +
      this.#sums[top + left];
    return (sum * (across + 1)) / Math.max(1, (right - left) * (bottom - top));
  }
}
