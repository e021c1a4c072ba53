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
  /** By input, then by output. */
  weights: Float64Array;
};

function normalised({ data: pixels }: Raster): Maps {
  const means = [0, 0, 0];
  for (let at = 0; at < pixels.length; at++) means[at % 3] += pixels[at] / SIDE ** 2;
  const data = new Float32Array(pixels.length);
  let squares = 0;
  for (let at = 0; at < data.length; at++) {
    data[at] = (pixels[at] - means[at % 3]) / 255;
    squares += data[at] ** 2;
  }
  const spread = Math.sqrt(squares / data.length) + 0.02;
  for (let at = 0; at < data.length; at++) data[at] /= spread;
  return { side: SIDE, channels: 3, data };
}

/** The inputs of one position that are not 0, and where the weights of each begin. The rectifier makes many 0. */
interface Patch {
  count: number;
  inputs: Float64Array;
  starts: Int32Array;
}

function gather(
  patch: Patch,
  { out, kernel }: Layer,
  { side, channels, data }: Maps,
  left: number,
  top: number,
) {
  const { inputs, starts } = patch;
  let count = 0;
  for (let y = Math.max(0, top); y < Math.min(side, top + kernel); y++) {
    for (let x = Math.max(0, left); x < Math.min(side, left + kernel); x++) {
      const pixel = (y * side + x) * channels;
      const place = ((y - top) * kernel + x - left) * channels;
      for (let k = 0; k < channels; k++) {
        inputs[count] = data[pixel + k];
        starts[count] = (place + k) * out;
        count += Number(data[pixel + k] !== 0);
      }
    }
  }
  patch.count = count;
}

/** Four outputs at a time, so that their sums stay in registers. */
function multiply({ count, inputs, starts }: Patch, { out, weights }: Layer, sums: Float64Array) {
  for (let k = 0; k < out; k += 4) {
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    for (let at = 0; at < count; at++) {
      const input = inputs[at];
      const weight = starts[at] + k;
      a += input * weights[weight];
      b += input * weights[weight + 1];
      c += input * weights[weight + 2];
      d += input * weights[weight + 3];
    }
    sums[k] = a;
    sums[k + 1] = b;
    sums[k + 2] = c;
    sums[k + 3] = d;
  }
}

function apply(layer: Layer, maps: Maps, index: number): Maps {
  const { out, kernel, stride, padding, factors, offsets } = layer;
  const across = (maps.side + 2 * padding - kernel) / stride + 1;
  const shrink = layer.pools ? 1 : 0;
  // The greatest value so far stands in each place, so pooling and the rectifier come free.
  const data = new Float32Array((across >> shrink) ** 2 * out).fill(
    index + 1 < LAYERS.length ? 0 : -Infinity,
  );
  const length = kernel * kernel * maps.channels;
  const patch = { count: 0, inputs: new Float64Array(length), starts: new Int32Array(length) };
  const sums = new Float64Array(out);
  for (let row = 0; row < across; row++) {
    for (let col = 0; col < across; col++) {
      gather(patch, layer, maps, col * stride - padding, row * stride - padding);
      multiply(patch, layer, sums);
      const place = ((row >> shrink) * (across >> shrink) + (col >> shrink)) * out;
      for (let k = 0; k < out; k++) {
        const sum = index === 0 ? Math.abs(sums[k]) : sums[k];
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
      const length = shape.kernel ** 2 * channels;
      const byOutput = new Int8Array(take(shape.out * length));
      const weights = new Float64Array(byOutput.length).map(
        (_, place) => byOutput[(place % shape.out) * length + Math.floor(place / shape.out)],
      );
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
