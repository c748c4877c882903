// denque against a plain array that does what denque's documentation says.
import Denque from "denque";
import { defineGame } from "diffrig";

function arrayQueue(capacity: number, items: number[] = []) {
  const sizeAfter = (_added: unknown, drop: "shift" | "pop"): number => {
    if (items.length > capacity) items[drop]();
    return items.length;
  };
  const remove = (at: number, count: number) => (items.at(at) === undefined ? undefined : items.splice(at, count));
  return {
    push: (item: number) => sizeAfter(items.push(item), "shift"),
    unshift: (item: number) => sizeAfter(items.unshift(item), "pop"),
    shift: () => items.shift(),
    pop: () => items.pop(),
    peekAt: (at: number) => items.at(at),
    removeOne: (at: number) => remove(at, 1)?.[0],
    remove,
    // "Native splice implementation. [...] Returns undefined if the list is empty."
    splice(at: number, count: number, item: number) {
      const wasEmpty = items.length === 0;
      const removed = items.splice(at, count, item);
      return wasEmpty ? undefined : removed;
    },
    toArray: () => items,
  };
}

type Queue = ReturnType<typeof arrayQueue>;

const engine = (open: (capacity: number) => Queue) => ({
  start: (setup: { capacity: number }) => open(setup.capacity),
  step: (queue: Queue, [method, ...args]: (string | number)[]) =>
    Reflect.apply(Reflect.get(queue, method), queue, args),
  show: (queue: Queue) => queue.toArray(),
});

export default defineGame({
  name: "queue",
  generate: (_seed, { random }) => ({
    setup: { capacity: random.int(1, 9) },
    script: random.several(1, 30, () => {
      const [item, at, count] = [random.int(0, 99), random.int(-4, 4), random.int(1, 3)];
      const atEnds = [["push", item], ["push", item], ["unshift", item], ["shift"], ["pop"]];
      const atIndex = [
        ["peekAt", at],
        ["removeOne", at],
        ["remove", at, count],
        ["splice", at, count, item],
      ];
      return random.pick(random.chance(0.2) ? atIndex : atEnds);
    }),
  }),
  engines: { array: engine(arrayQueue), denque: engine((capacity) => new Denque<number>([], { capacity })) },
});
