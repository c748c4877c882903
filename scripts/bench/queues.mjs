// The pair that the benchmark gives to both diffrig and fast-check: denque, and an array that may have a bug.
import Denque from "denque";

export const METHODS = ["push", "unshift", "shift", "pop", "peekAt"];

const engine = (open, toArray) => ({
  start: ({ capacity }) => open(capacity),
  step: (queue, [method, number]) => queue[method](number),
  show: toArray,
});

function arrayQueue(capacity, items = []) {
  const sizeAfter = (drop) => {
    if (items.length > capacity) items[drop]();
    return items.length;
  };
  return {
    items,
    push: (item) => items.push(item) && sizeAfter("shift"),
    unshift: (item) => items.unshift(item) && sizeAfter(process.env.WITH_BUG && capacity > 3 ? "shift" : "pop"),
    shift: () => items.shift(),
    pop: () => items.pop(),
    peekAt: (at) => items.at(at),
  };
}

export default {
  engines: {
    denque: engine(
      (capacity) => new Denque([], { capacity }),
      (queue) => queue.toArray(),
    ),
    array: engine(arrayQueue, ({ items }) => items),
  },
  generate: (_, { random }) => ({
    setup: { capacity: random.int(1, 9) },
    script: random.several(1, 30, () => [random.pick(METHODS), random.int(0, 99)]),
  }),
};
