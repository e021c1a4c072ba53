// Opening a picture's file. It runs on the page and in the reader's worker.

export const NO_PICTURE = "This file is no picture that the page can read. Try a JPEG or a PNG.";

/** The picture, turned as its camera says, with no side longer than this. */
export async function shrunk(file: Blob, longestSide: number): Promise<OffscreenCanvasRenderingContext2D> {
  const bitmap = await createImageBitmap(file).catch((cause: unknown) => {
    throw new Error(NO_PICTURE, { cause });
  });
  const scale = Math.min(1, longestSide / Math.max(bitmap.width, bitmap.height));
  // A "bitmaprenderer" would drop a photo's orientation.
  const pen = newPen(Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale));
  pen.drawImage(bitmap, 0, 0, pen.canvas.width, pen.canvas.height);
  bitmap.close();
  return pen;
}

export function newPen(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const pen = new OffscreenCanvas(width, height).getContext("2d");
  if (!pen) throw new Error("the browser has no canvas");
  pen.imageSmoothingQuality = "high";
  return pen;
}
