// Usage: node queues-driver.mjs diffrig|fast-check CASES. It prints the cases a second, and exits with 1 at a difference.
import { deepStrictEqual } from "node:assert";
import game, { METHODS } from "./queues.mjs";

const [tool, cases] = [process.argv[2], Number(process.argv[3])];

async function withFastCheck() {
  const { default: fc } = await import("fast-check");
  const step = fc.tuple(fc.constantFrom(...METHODS), fc.integer({ min: 0, max: 99 }));
  const script = fc.array(step, { minLength: 1, maxLength: 30, size: "max" });
  const engines = Object.values(game.engines);
  const property = fc.property(fc.integer({ min: 1, max: 9 }), script, (capacity, steps) => {
    const queues = engines.map(({ start }) => start({ capacity }));
    for (const one of steps)
      deepStrictEqual(...engines.map((engine, i) => [engine.step(queues[i], one), engine.show(queues[i])]));
  });
  return () => fc.assert(property, { numRuns: cases, seed: 1 });
}

async function withDiffrig() {
  const { assertAgree } = await import("diffrig");
  // Each seed has an edge case too.
  return () => assertAgree(game, { seeds: cases / 2 });
}

const check = await (tool === "diffrig" ? withDiffrig() : withFastCheck());
const startedAt = performance.now();
await check();
console.log((1000 * cases) / (performance.now() - startedAt));
