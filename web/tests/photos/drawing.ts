// Pictures for the tests, drawn in the browser: boards, what they lie on, and what a camera does to them.

import type { seeded } from "../seeded.ts";

export type Random = ReturnType<typeof seeded>;
type Pen = OffscreenCanvasRenderingContext2D;

export const between = (random: Random, low: number, high: number) => low + (high - low) * random.next();

export function newPen(width: number, height: number): Pen {
  const pen = new OffscreenCanvas(Math.round(width), Math.round(height)).getContext("2d", {
    willReadFrequently: true,
  });
  if (!pen) throw new Error("no canvas");
  return pen;
}

export function colour(random: Random, least = 5, most = 95): string {
  return `hsl(${between(random, 0, 360)} ${random.next() < 0.25 ? 0 : between(random, 15, 90)}% ${between(random, least, most)}%)`;
}

/** Noise that changes about so many times across the canvas. */
function addNoise(pen: Pen, random: Random, cells: number, strength: number): void {
  const small = newPen(cells, cells);
  const image = small.createImageData(cells, cells);
  for (let at = 0; at < image.data.length; at += 4) {
    const grey = between(random, 0, 255);
    image.data.set([...[0, 1, 2].map(() => grey + between(random, -50, 50)), 255], at);
  }
  small.putImageData(image, 0, 0);
  pen.save();
  pen.globalAlpha = strength;
  pen.drawImage(small.canvas, 0, 0, pen.canvas.width, pen.canvas.height);
  pen.restore();
}

function addShapes(pen: Pen, random: Random, count: number, top = 0): void {
  const { width, height } = pen.canvas;
  for (let shape = 0; shape < count; shape++) {
    const size = width * between(random, 0.15, 0.5) ** 2;
    pen.save();
    pen.translate(between(random, 0, width), between(random, top + size / 2, height));
    pen.rotate(between(random, 0, 6.3));
    pen.fillStyle = pen.strokeStyle = colour(random);
    pen.lineWidth = between(random, 2, 9);
    pen.beginPath();
    const kind = random.next();
    if (kind < 0.4) pen.ellipse(0, 0, size, size * between(random, 0.3, 1), 0, 0, 7);
    else
      for (let corner = 0; corner < 4; corner++)
        pen.lineTo(between(random, -size, size), between(random, -size, size));
    if (kind < 0.85) pen.fill();
    else pen.stroke();
    pen.restore();
  }
}

/** A cartoon or something like a landscape. A third have a sky, which may be so plain that its pieces are alike. */
export function drawPicture(random: Random, width: number, height: number): OffscreenCanvas {
  const pen = newPen(width, height);
  pen.fillStyle = colour(random, 25, 85);
  pen.fillRect(0, 0, width, height);
  const sky = random.next() < 0.33 ? height * between(random, 0.2, 0.4) : 0;
  addNoise(pen, random, 5, between(random, 0.2, 0.6));
  addShapes(pen, random, between(random, 25, 90), sky);
  if (random.next() < 0.6)
    for (const cells of [14, 40, 110]) addNoise(pen, random, cells, between(random, 0.04, 0.2));
  const shades = pen.createLinearGradient(0, 0, width * between(random, -0.3, 0.3), sky);
  const blue = colour(random, 55, 85);
  shades.addColorStop(0, blue);
  shades.addColorStop(1, random.next() < 0.5 ? blue : colour(random, 55, 85));
  pen.fillStyle = shades;
  pen.beginPath();
  pen.moveTo(width, 0);
  pen.lineTo(0, 0);
  for (let step = 0; step <= 8; step++) pen.lineTo((step * width) / 8, sky * between(random, 0.7, 1.2));
  pen.fill();
  return pen.canvas;
}

export interface Look {
  rows: number;
  cols: number;
  /** The font of numbered tiles, or else the picture. */
  face: string | OffscreenCanvas;
}

export const CELL = 110;

/** Returns a function that draws boards in one style. Each tile is its piece's number from 1, or 0 for the blank. */
export function boardStyle(random: Random, { rows, cols, face }: Look): (tiles: number[]) => OffscreenCanvas {
  const isNumbered = typeof face === "string";
  const isDark = random.next() < 0.5;
  const shade = (dark: boolean) => (dark ? colour(random, 8, 38) : colour(random, 66, 96));
  const faces = [shade(isDark), shade(random.next() < 0.15 ? !isDark : isDark)];
  const isChequered = random.next() < 0.3;
  const [ink, well, rim] = [
    shade(!isDark),
    shade(isNumbered ? !isDark : random.next() < 0.7),
    colour(random),
  ];
  const frame = random.next() < 0.25 ? 0 : CELL * between(random, 0.08, 0.45);
  const gap = CELL * (isNumbered ? between(random, 0.01, 0.06) : random.pick([0, 0.006, 0.012, 0.02, 0.035]));
  const radius = CELL * (isNumbered ? between(random, 0, 0.45) ** 2 : gap / 40);
  const [size, bevel, isShrunk] = [
    between(random, 0.36, 0.66),
    random.pick([0, 0, 0.2, 0.35]),
    random.next() < 0.3,
  ];
  const play = random.pick([0, 0.5, 1]) * gap;

  return (tiles) => {
    const pen = newPen(cols * CELL + 2 * (frame + gap), rows * CELL + 2 * (frame + gap));
    const { width, height } = pen.canvas;
    pen.fillStyle = rim;
    pen.fillRect(0, 0, width, height);
    pen.fillStyle = well;
    pen.fillRect(frame, frame, width - 2 * frame, height - 2 * frame);
    for (const [cell, tile] of tiles.entries()) {
      if (tile === 0) continue;
      const side = CELL - 2 * gap;
      pen.save();
      pen.translate(
        frame + 2 * gap + (cell % cols) * CELL + between(random, -play, play),
        frame + 2 * gap + Math.floor(cell / cols) * CELL + between(random, -play, play),
      );
      pen.beginPath();
      pen.roundRect(0, 0, side, side, radius);
      pen.clip();
      if (isNumbered) {
        const other = isChequered && tile % 2 === 0;
        pen.fillStyle = faces[Number(other)] ?? "";
        pen.fill();
        const isInkLike = other && parseFloat(faces[1]?.split("% ")[1] ?? "") < 50 !== isDark;
        pen.fillStyle = isInkLike ? (faces[0] ?? "") : ink;
        pen.font = face.replace("SIZE", `${size * CELL}px`);
        pen.textAlign = "center";
        pen.fillText(String(tile), side / 2, side / 2 + 0.35 * size * CELL, side * 0.9);
      } else {
        const [wide, high, beyond] = [face.width / cols, face.height / rows, isShrunk ? 0 : gap];
        const [x, y] = [((tile - 1) % cols) * wide, Math.floor((tile - 1) / cols) * high];
        pen.drawImage(face, x, y, wide, high, -beyond, -beyond, side + 2 * beyond, side + 2 * beyond);
      }
      pen.lineWidth = CELL * (isNumbered ? 0.08 : 0.03);
      for (const [light, shift] of [
        ["255 255 255", 1],
        ["0 0 0", -1],
      ] as const) {
        pen.strokeStyle = `rgb(${light} / ${bevel})`;
        pen.strokeRect(shift > 0 ? 0 : -CELL, shift > 0 ? 0 : -CELL, side + CELL, side + CELL);
      }
      pen.restore();
    }
    return pen.canvas;
  };
}

/** A plain table, wood, a cloth, or a desk with things on it. */
function drawTable(random: Random, width: number, height: number): Pen {
  const pen = newPen(width, height);
  pen.fillStyle = colour(random, 15, 90);
  pen.fillRect(0, 0, width, height);
  const kind = random.pick(["plain", "wood", "cloth", "desk"]);
  if (kind === "wood") {
    pen.save();
    pen.translate(width / 2, height / 2);
    pen.rotate(between(random, 0, 3.2));
    for (let x = -width; x < width; x += between(random, 2, 30)) {
      pen.fillStyle = `rgb(40 20 0 / ${between(random, 0, 0.25)})`;
      pen.fillRect(x, -width, between(random, 1, 12), 2 * width);
    }
    pen.restore();
  }
  if (kind === "desk") addShapes(pen, random, 30);
  addNoise(pen, random, 150, kind === "cloth" ? 0.4 : 0.04);
  return pen;
}

/** The thing on a table, turned and seen at a slant of up to 25 degrees each, with shade and glare. */
export function photograph(random: Random, thing: OffscreenCanvas): OffscreenCanvas {
  const [width = 0, height = 0] = random.pick([
    [900, 680],
    [680, 900],
  ]);
  const pen = drawTable(random, width, height);
  const [turn, slant, axis] = [
    between(random, -0.436, 0.436),
    between(random, 0, 0.436),
    between(random, 0, 6.3),
  ];
  // The thing's own axes, as the camera sees them.
  const seen = (angle: number) => {
    const [along, across] = [Math.cos(angle - axis), Math.sin(angle - axis)];
    const near = across * Math.cos(slant);
    return {
      x: along * Math.cos(axis) - near * Math.sin(axis),
      y: along * Math.sin(axis) + near * Math.cos(axis),
      z: across * Math.sin(slant),
    };
  };
  const [u, v, focus] = [seen(turn), seen(turn + Math.PI / 2), 850];
  const reach = Math.max(thing.width, thing.height) * (Math.cos(turn) + Math.abs(Math.sin(turn)));
  const share = between(random, 0.55, 0.86);
  const depth = (focus * reach) / (share * 680);
  const [centreX, centreY] = [width, height].map(
    (side) => side / 2 + between(random, -0.3, 0.3) * (side - share * 680 - 60),
  );
  const source = newPen(thing.width, thing.height);
  source.filter = `blur(${(0.3 * depth) / focus}px)`;
  source.drawImage(thing, 0, 0);
  const from = source.getImageData(0, 0, thing.width, thing.height).data;
  const image = pen.getImageData(0, 0, width, height);
  const tint = [0, 1, 2].map(() => between(random, 0.85, 1.1));
  const [shadeX, shadeY, light] = [
    between(random, -0.35, 0.35),
    between(random, -0.35, 0.35),
    between(random, 0.7, 1.1),
  ];
  for (let row = 0, at = 0; row < height; row++) {
    for (let col = 0; col < width; col++, at += 4) {
      const [x, y] = [(col - (centreX ?? 0)) / focus, (row - (centreY ?? 0)) / focus];
      const [a, b, c, d] = [u.x - x * u.z, v.x - x * v.z, u.y - y * u.z, v.y - y * v.z];
      const s = (depth * (x * d - y * b)) / (a * d - b * c) + thing.width / 2;
      const t = (depth * (y * a - x * c)) / (a * d - b * c) + thing.height / 2;
      const isOn = s >= 0 && t >= 0 && s < thing.width - 1 && t < thing.height - 1;
      const [pixel, right, down] = [4 * (Math.floor(t) * thing.width + Math.floor(s)), s % 1, t % 1];
      const lit = light * (1 + shadeX * (col / width - 0.5) + shadeY * (row / height - 0.5));
      const grain = between(random, -6, 6);
      for (let k = 0; k < 3; k++) {
        const line = (start: number) =>
          (from[start + k] ?? 0) * (1 - right) + (from[start + k + 4] ?? 0) * right;
        const value = isOn
          ? line(pixel) * (1 - down) + line(pixel + 4 * thing.width) * down
          : (image.data[at + k] ?? 0);
        image.data[at + k] = value * lit * (tint[k] ?? 1) + grain;
      }
    }
  }
  pen.putImageData(image, 0, 0);
  if (random.next() < 0.5) {
    const [x, y] = [width * between(random, 0.25, 0.75), height * between(random, 0.25, 0.75)];
    const glare = pen.createRadialGradient(x, y, 0, x, y, between(random, 60, 220));
    glare.addColorStop(0, `rgb(255 255 255 / ${between(random, 0.3, 0.75)})`);
    glare.addColorStop(1, "rgb(255 255 255 / 0)");
    pen.fillStyle = glare;
    pen.fillRect(0, 0, width, height);
  }
  const blurred = newPen(width, height);
  blurred.drawImage(pen.canvas, 0, 0);
  blurred.filter = `blur(${between(random, 0, 1.8)}px)`;
  blurred.drawImage(pen.canvas, 0, 0);
  return blurred.canvas;
}

/** The thing in an app, with a title, a clock and buttons. */
export function screenshot(random: Random, thing: OffscreenCanvas): OffscreenCanvas {
  const [width = 0, height = 0] = random.pick([
    [540, 1140],
    [1100, 700],
  ]);
  const pen = newPen(width, height);
  pen.fillStyle = colour(random);
  pen.fillRect(0, 0, width, height);
  pen.font = "28px sans-serif";
  for (let button = 0; button < 6; button++) {
    const [x, y] = [20 + (button % 3) * 170, button < 3 ? 12 : height - 62];
    pen.fillStyle = colour(random);
    pen.fillRect(x, y, 150, 50);
    pen.fillStyle = colour(random);
    pen.fillText(random.pick(["New", "0:16.7", "12 moves", "Undo"]), x + 10, y + 35);
  }
  const scale = between(random, 0.65, 1) * Math.min(width / thing.width, (height - 140) / thing.height);
  const [wide, high] = [thing.width * scale, thing.height * scale];
  pen.drawImage(
    thing,
    (width - wide) * between(random, 0.3, 0.7),
    70 + (height - 140 - high) * random.next(),
    wide,
    high,
  );
  return pen.canvas;
}

/** The picture at another scale and in other light, at times in a frame with a title under it. */
export function print(random: Random, picture: OffscreenCanvas): OffscreenCanvas {
  const scale = between(random, 0.4, 1.3);
  const [wide, high] = [picture.width * scale, picture.height * scale];
  const frame = random.pick([0, 1]) * wide * between(random, 0.02, 0.2);
  const pen = newPen(wide + 2 * frame, high + frame * random.pick([2, 2, 3.5]));
  pen.fillStyle = colour(random);
  pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
  pen.filter = `brightness(${between(random, 0.7, 1.2)}) contrast(${between(random, 0.8, 1.15)}) saturate(${between(random, 0.8, 1.2)})`;
  pen.drawImage(picture, frame, frame, wide, high);
  return pen.canvas;
}
