// Games whose relations rerun inputs by name.

/** It reruns each of these inputs, and breaks if one of them gives -1. */
export const rerunning = (...setups: unknown[]) => ({
  name: `reruns ${setups}`,
  async check(_, rerun) {
    for (const setup of setups)
      if ((await rerun({ setup, script: [] }))[0] === "result: -1") return { index: 0, message: "negative" };
  },
});
export const table = (results) => (input) => results[input] ?? 0;
export const gameWith = (relations, a = {}, b = {}) => ({
  generate: (seed) => seed,
  engines: { a: table({ shared: -1, ...a }), b: table({ shared: -1, meant: 1, bug: 1, ...b }) },
  known: [{ reason: "meant", when: ({ setup }) => setup === "meant" }],
  relations,
});
