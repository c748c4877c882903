// lru-cache 2.5.0 against 3.1.2. The input is a cache's options and a script of calls, on a fake clock.
import v265 from "lru-cache-2.6.5";
import v270 from "lru-cache-2.7.0";
import v300 from "lru-cache-3.0.0";
import next from "lru-cache-new";
import old from "lru-cache-old";

function call(random) {
  const name = random.pick(["set", "set", "set", "get", "get", "has", "peek", "del", "wait"]);
  if (name === "wait") return [name, random.int(1, 100)];
  const key = random.pick(["a", "b", "c", "d", "1", 1]);
  if (name !== "set") return [name, key];
  const value = random.string(1, 4, "xyz");
  return random.chance(0.2) ? [name, key, value, random.int(10, 100)] : [name, key, value];
}

const engine = (LRU) => ({
  start: ({ max, maxAge, bySize }) => ({
    cache: new LRU({ max, maxAge, length: bySize ? (value) => value.length : undefined }),
    now: 1000,
  }),
  step(state, [name, ...args]) {
    if (name === "wait") {
      state.now += args[0];
      return;
    }
    const realNow = Date.now;
    Date.now = () => state.now;
    try {
      return state.cache[name](...args);
    } finally {
      Date.now = realNow;
    }
  },
  show: ({ cache }) => ({ values: cache.values(), length: cache.length }),
});

export default {
  generate: (_seed, { random }) => ({
    // Every value fits: one that is larger than the cache can make the older releases loop forever.
    setup: { max: random.int(4, 12), maxAge: random.pick([0, 50, 200]), bySize: random.chance(0.3) },
    script: random.several(1, 20, () => call(random)),
  }),
  engines: { old: engine(old), new: engine(next) },
};

/** Model-labelled: each release that changes a result or a shown state is a cause. */
export function causesOf({ setup, script = [] }) {
  const trace = (LRU) => {
    const { start, step, show } = engine(LRU);
    const state = start(setup);
    return JSON.stringify(script.map((call) => [step(state, call), show(state)]));
  };
  const changed = (before, after) => trace(before) !== trace(after);
  const causes = [];
  // 2.6.0: set takes a maxAge for one item.
  if (changed(old, v265)) causes.push("max-age-per-item");
  // 2.7.0: set measures the new value when it overwrites a key.
  if (changed(v265, v270)) causes.push("overwrite-measures-again");
  // 3.0.0: keys live in a Map, so 1 and "1" are two keys.
  if (changed(v270, v300)) causes.push("keys-keep-type");
  return causes;
}
