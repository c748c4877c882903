// cookie 0.3.1 against 0.6.0. The input is a script of steps on a cookie jar.
import v040 from "cookie-0.4.0";
import v041 from "cookie-0.4.1";
import v050 from "cookie-0.5.0";
import next from "cookie-new";
import old from "cookie-old";

const NAMES = ["id", "theme", "cart"];

function options(random) {
  const options = {};
  if (random.chance(0.3)) options.path = random.pick(["/", "/shop"]);
  if (random.chance(0.3)) options.secure = true;
  if (random.chance(0.3)) options.maxAge = random.chance(0.05) ? random.pick(["1h", "Infinity"]) : random.int(0, 3600);
  if (random.chance(0.2)) options.expires = `2030-${random.int(10, 13)}-01T00:00:00Z`;
  if (random.chance(0.3)) options.sameSite = random.pick([true, "lax", "strict", "Lax", "none"]);
  if (random.chance(0.04)) options.priority = random.pick(["low", "high", "urgent"]);
  if (random.chance(0.01)) options.partitioned = random.chance(0.5);
  return options;
}

function step(random) {
  const name = random.pick(NAMES);
  if (random.chance(0.5)) return ["set", name, random.pick(["1", "dark", "a b", "é;", ""]), options(random)];
  return [random.pick(["get", "get", "remove"]), name];
}

function serialize(cookie, [, name, value, options]) {
  return cookie.serialize(name, value, { ...options, expires: options.expires && new Date(options.expires) });
}

const engine = (cookie) => ({
  start: () => new Map(),
  step(jar, step) {
    const [verb, name] = step;
    if (verb === "remove") return jar.delete(name);
    if (verb === "get") return cookie.parse([...jar.values()].join("; "))[name];
    const header = serialize(cookie, step);
    jar.set(name, header.split(";")[0]);
    return header;
  },
});

export default {
  generate: (_seed, { random }) => ({ setup: null, script: random.several(1, 8, () => step(random)) }),
  engines: { old: engine(old), new: engine(next) },
};

function causesOfSet(step) {
  const answer = (cookie, options = step[3]) => {
    try {
      return serialize(cookie, [...step.slice(0, 3), options]);
    } catch (error) {
      return String(error);
    }
  };
  if (answer(old) === answer(next)) return [];
  const between = answer(v050, { ...step[3], priority: undefined });
  const causes = [];
  // 0.4.0: sameSite may be "none".
  if (answer(old) !== answer(v040)) causes.push("same-site-none");
  // 0.4.1: an invalid or infinite maxAge throws a TypeError.
  if (answer(v040) !== answer(v041)) causes.push("invalid-max-age");
  // 0.5.0: an invalid date in expires throws.
  if (answer(v041) !== between) causes.push("invalid-expires");
  // 0.5.0: the priority option.
  if (between !== answer(v050)) causes.push("priority");
  // 0.6.0: the partitioned option.
  if (answer(v050) !== answer(next)) causes.push("partitioned");
  return causes;
}

/** Model-labelled: each release that changes the answer of a `set` is a cause. Other steps only follow from those. */
export function causesOf({ script }) {
  return [...new Set(script.filter(([verb]) => verb === "set").flatMap(causesOfSet))];
}
