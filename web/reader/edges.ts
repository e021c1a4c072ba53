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

  /** `strengths` has `across` positions, `step` apart, for each of `along` lengths, `stride` apart. */
  private constructor(
    readonly across: number,
    readonly along: number,
    strengths: Float32Array,
    [step, stride]: number[],
  ) {
    const sums = (this.#sums = new Float64Array((across + 1) * (along + 1)));
    for (let y = 0; y < along; y++) {
      for (let x = 0, sum = 0, above = y * (across + 1) + 1; x < across; x++, above++) {
        sum += strengths[y * stride + x * step];
        sums[above + across + 1] = sums[above] + sum;
      }
    }
  }

  /** The upright ones, and the level ones. */
  static of(raster: Raster): [Edges, Edges] {
    const { width, height } = raster;
    const { xx: upright, yy: level } = gradients(raster);
    for (let pixel = 0; pixel < upright.length; pixel++) {
      const lean = Math.sqrt(upright[pixel]) - Math.sqrt(level[pixel]);
      const strength = saturated(Math.abs(lean));
      // It goes to one direction, without a branch that noise would make unforeseeable.
      upright[pixel] = strength * Number(lean > 0);
      level[pixel] = strength - upright[pixel];
    }
    return [new Edges(width, height, upright, [1, width]), new Edges(height, width, level, [width, 1])];
  }

  /** Where the sums up to a length begin. */
  #row(length: number): number {
    return Math.min(Math.max(0, Math.round(length)), this.along) * (this.across + 1);
  }

  /** At each position, the mean over the lengths from `from` up to `to`. */
  profile(from: number, to: number): Float32Array {
    const [sums, top, bottom] = [this.#sums, this.#row(from), this.#row(to)];
    const share = 1 / Math.max(1, (bottom - top) / (this.across + 1));
    const means = new Float32Array(this.across);
    for (let x = 0; x < means.length; x++) {
      means[x] = share * (sums[bottom + x + 1] - sums[bottom + x] - sums[top + x + 1] + sums[top + x]);
    }
    return means;
  }

  /** Over the positions from `first` up to `end`, and the lengths from `from` up to `to`. */
  mean(first: number, end: number, from: number, to: number): number {
    const { across } = this;
    const left = Math.min(Math.max(0, Math.round(first)), across);
    const right = Math.min(Math.max(0, Math.round(end)), across);
    const top = this.#row(from);
    const bottom = this.#row(to);
    const sum =
      this.#sums[bottom + right] -
      this.#sums[bottom + left] -
      this.#sums[top + right] +
      this.#sums[top + left];
    return (sum * (across + 1)) / Math.max(1, (right - left) * (bottom - top));
  }
}
