// A small convolutional network that reads a cell's number. train_digits.py makes its weights, and has the same layers.

import type { Raster } from "./raster.ts";

export const SIDE = 40;
/** Class 0 is a cell without a number. */
const CLASSES = 36;
const LAYERS = [
  { out: 16, kernel: 4, stride: 2, padding: 1, pools: false },
  { out: 24, kernel: 3, stride: 1, padding: 1, pools: true },
  { out: 48, kernel: 3, stride: 1, padding: 1, pools: true },
  { out: 56, kernel: 3, stride: 1, padding: 0, pools: false },
  { out: 72, kernel: 3, stride: 1, padding: 0, pools: false },
  { out: CLASSES, kernel: 1, stride: 1, padding: 0, pools: false },
];

/** A square of so many pixels a side, with the channels of each together. */
interface Maps {
  side: number;
  channels: number;
  data: Float32Array;
}

type Layer = (typeof LAYERS)[number] & {
  factors: Float32Array;
  offsets: Float32Array;
  weights: Float32Array;
};

function normalised({ data: pixels }: Raster): Maps {
  const means = [0, 0, 0];
  pixels.forEach((value, at) => (means[at % 3] += value / SIDE ** 2));
  const data = pixels.map((value, at) => (value - means[at % 3]) / 255);
  const spread = Math.sqrt(data.reduce((sum, value) => sum + value * value, 0) / data.length) + 0.02;
  return { side: SIDE, channels: 3, data: data.map((value) => value / spread) };
}

function apply(layer: Layer, { side, channels, data: from }: Maps, index: number): Maps {
  const { out, kernel, stride, padding, factors, offsets, weights } = layer;
  const across = (side + 2 * padding - kernel) / stride + 1;
  const shrink = layer.pools ? 1 : 0;
  // The greatest value so far stands in each place, so pooling and the rectifier come free.
  const data = new Float32Array((across >> shrink) ** 2 * out).fill(
    index + 1 < LAYERS.length ? 0 : -Infinity,
  );
  const length = kernel * kernel * channels;
  const patch = new Float32Array(length);
  for (let row = 0; row < across; row++) {
    for (let col = 0; col < across; col++) {
      for (let y = row * stride - padding, at = 0; at < length; y++) {
        for (let x = col * stride - padding, end = x + kernel; x < end; x++) {
          const isInside = y >= 0 && y < side && x >= 0 && x < side;
          for (let k = 0; k < channels; k++) patch[at++] = isInside ? from[(y * side + x) * channels + k] : 0;
        }
      }
      const place = ((row >> shrink) * (across >> shrink) + (col >> shrink)) * out;
      for (let k = 0; k < out; k++) {
        let [a, b, c, d] = [0, 0, 0, 0];
        for (let at = 0, weight = k * length; at < length; at += 4, weight += 4) {
          a += patch[at] * weights[weight];
          b += patch[at + 1] * weights[weight + 1];
          c += patch[at + 2] * weights[weight + 2];
          d += patch[at + 3] * weights[weight + 3];
        }
        const sum = index === 0 ? Math.abs(a + b + c + d) : a + b + c + d;
        data[place + k] = Math.max(data[place + k], sum * factors[k] + offsets[k]);
      }
    }
  }
  return { side: across >> shrink, channels: out, data };
}

export class Digits {
  readonly #layers: Layer[];

  constructor(file: ArrayBuffer) {
    let [at, channels] = [0, 3];
    const take = (bytes: number) => file.slice(at, (at += bytes));
    this.#layers = LAYERS.map((shape) => {
      const [factors, offsets] = [0, 1].map(() => new Float32Array(take(4 * shape.out)));
      const weights = Float32Array.from(new Int8Array(take(shape.out * shape.kernel ** 2 * channels)));
      channels = shape.out;
      return { ...shape, factors, offsets, weights };
    });
    if (at !== file.byteLength) throw new Error("The reader's weights are damaged. Reload the page.");
  }

  /** The negative log likelihood of each class, for a cell of {@link SIDE} pixels. */
  costs(cell: Raster): number[] {
    const scores = [
      ...this.#layers.reduce((maps, layer, index) => apply(layer, maps, index), normalised(cell)).data,
    ];
    const best = Math.max(...scores);
    const total = best + Math.log(scores.reduce((sum, score) => sum + Math.exp(score - best), 0));
    return scores.map((score) => total - score);
  }
}
