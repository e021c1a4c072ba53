/** Random numbers that repeat: Park and Miller's generator. */
export function seeded(seed: number) {
  const MODULUS = 2 ** 31 - 1;
  let state = ((seed + 1) * 1_234_567) % MODULUS;
  const next = () => (state = (state * 48_271) % MODULUS) / MODULUS;
  // The first numbers of neighbouring seeds are alike.
  for (let turn = 0; turn < 5; turn++) next();
  return { next, pick: <T>(items: readonly T[]) => items[Math.floor(next() * items.length)] as T };
}
