/** Seeded choices, for the makers of random cases. */
export function dice(seed: number) {
  let state = Math.imul(seed, 0x9e3779b1);
  const below = (bound: number) => {
    state = (Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 0x297a2d39) | 0;
    return (state >>> 8) % bound;
  };
  const pick = <Item>(items: readonly Item[]) => items[below(items.length)];
  return {
    below,
    pick,
    word: (words: string) => pick(words.split(" ")),
    one: <Item>(...makers: (() => Item)[]) => pick(makers)(),
    many: <Item>(count: number, make: () => Item) => Array.from({ length: count }, make),
  };
}
