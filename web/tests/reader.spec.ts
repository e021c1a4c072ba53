// How often the reader is right, on seeded pictures that were not looked at while it was tuned.

import { expect, test } from "./fixtures.ts";
import { openStudio } from "./photos/studio.ts";

const FIRST_SEED = 100_000;
/** A board takes seconds to draw and read. The figures in docs/performance.md take `TAQUIN_PHOTOS=400`. */
const COUNT = Number(process.env.TAQUIN_PHOTOS ?? 20);
/** A small sample may have one hard board more by chance, as when another browser draws it a little differently. */
const BY_CHANCE = COUNT < 100 ? 1 : 0;

for (const kind of ["numbered", "picture"]) {
  test(`95% of ${kind} boards are read right, and 99% have no wrong cell that is not marked`, async ({
    browser,
  }) => {
    test.setTimeout(COUNT * 10_000);
    const { page, fonts, close } = await openStudio(browser);
    const counts = { right: 0, marked: 0, refused: 0, wrong: 0 };
    try {
      for (let seed = FIRST_SEED; seed < FIRST_SEED + COUNT; seed++) {
        const outcome = await page.evaluate(
          async ({ seed, fonts }) => {
            const drawn = await trial.drawCase(seed, fonts);
            return trial.judge(drawn, await trial.readCase(drawn));
          },
          { seed, fonts: kind === "numbered" ? fonts : undefined },
        );
        counts[outcome] += 1;
      }
    } finally {
      await close();
    }
    console.log(kind, counts);
    expect(counts.right).toBeGreaterThanOrEqual(0.95 * COUNT - BY_CHANCE);
    expect(counts.right + counts.marked).toBeGreaterThanOrEqual(0.99 * COUNT);
  });
}
