// date-fns 2.16.1 against 2.22.1. The input is a list: a function's name, then its arguments.
import next from "date-fns-new";
import old from "date-fns-old";

const two = (number) => String(number).padStart(2, "0");

// No time zone changed its offset in these years, so the answers are the same everywhere.
function date(random) {
  const month = random.chance(0.2) ? 2 : random.int(1, 12);
  const day = random.chance(0.5) ? random.pick([28, 28, 29, 30, 31]) : random.int(1, 27);
  const time = [random.int(0, 23), random.int(0, 59), random.int(0, 59)].map(two).join(":");
  return `${random.int(1803, 1804)}-${two(month)}-${two(day)}T${time}`;
}

const TOKENS = ["yyyy", "MM", "MMM", "do", "dd", "EEE", "QQQ", "HH", "h", "mm", "ss", "a", "aaa", "aaaa", "bbb", "B"];

function call(random) {
  const name = random.pick([
    "format",
    "parseJSON",
    "addMonths",
    "differenceInMonths",
    "differenceInBusinessDays",
    "formatDistanceStrict",
  ]);
  switch (name) {
    case "format":
      return [name, date(random), random.several(1, 4, () => random.pick(TOKENS)).join(" ")];
    case "parseJSON":
      return [name, date(random) + random.pick(["Z", "Z", ".250Z", "", "+00:00", "+0000", "+05:30", "-0800"])];
    case "addMonths":
      return [name, date(random), random.int(-14, 14)];
    case "formatDistanceStrict": {
      const seconds = random.int(0, 400) * random.pick([1, 60, 3600, 86400]);
      return [name, date(random), seconds, random.pick(["round", "floor", "ceil"])];
    }
    default:
      return [name, date(random), date(random)];
  }
}

const engine =
  (fns) =>
  ([name, text, ...rest]) => {
    if (name === "parseJSON") return fns.parseJSON(text);
    const date = fns.parseISO(text);
    switch (name) {
      case "format":
        return fns.format(date, rest[0]);
      case "addMonths":
        return fns.format(fns.addMonths(date, rest[0]), "yyyy-MM-dd");
      case "formatDistanceStrict":
        return fns.formatDistanceStrict(fns.addSeconds(date, rest[0]), date, { roundingMethod: rest[1] });
      default:
        return fns[name](date, fns.parseISO(rest[0]));
    }
  };

export default {
  generate: (_seed, { random }) => ({ setup: call(random) }),
  engines: { old: engine(old), new: engine(next) },
};

/** Model-labelled, from the changelog and the source diff of each function. */
export function causesOf({ setup }) {
  const [name, , second] = setup;
  // 2.17.0: the tokens aaa and bbb give lower case.
  if (name === "format") return ["lowercase-am-pm"];
  // 2.17.0: differenceInMonths treats the end of a month, above all February, as a full month.
  if (name === "differenceInMonths") return ["months-end-of-month"];
  // 2.18.0: parseJSON applies offsets.
  if (name === "parseJSON") return ["parse-json-offset"];
  // 2.21.2: differenceInBusinessDays gives NaN for an invalid date, not an Invalid Date.
  if (name === "differenceInBusinessDays") return ["business-days-nan"];
  if (name !== "formatDistanceStrict") return [];
  const after = engine(next)(setup);
  const between = after === "1 year" && second < 365 * 86400 ? "12 months" : after;
  const causes = [];
  // 2.20.0: the DST fix of formatDistanceStrict also stops rounding the minutes before it picks a unit.
  if (engine(old)(setup) !== between) causes.push("distance-unrounded-minutes");
  // 2.20.0: formatDistanceStrict says "1 year" for "12 months".
  if (between !== after) causes.push("distance-twelve-months");
  return causes;
}
