import { INPUT } from "../../groups.js";
import type { Mechanic } from "../../mechanic.js";

const JUNK = [
  "x",
  "-1",
  "2",
  "0",
  "1000",
  "1.0",
  "1e1",
  "+",
  "1x",
  "x1",
  "#",
  "#+1",
  "#1x",
  "x#1",
  '"Ash',
  '"Ash"x',
  '"a\\x"',
  '"a\tb"',
  "'Ash'",

  "hero2",
  "hero",
  "xhero0",
  "0,",
  ",0",
  "0,0,0",
  "0, 0",
  "x0,0",
  "0,0x",
  "Rock",
  "rock+rock",
  "minion",
  "is",
  ".",
  "rock:LEFT",
  "rock:",
  "rock:up:up",
  "middle",
  '"top"',
  "on",
  "at",
  "slot",
  "0\u00a00",
  "９",
];
/** Trimmed from a line's ends, but no blanks within it (CMD-1). */
const STRAYS = ["\r", "\r", "\v", "\u00a0"];
const WORDS = ["dance", "plays", "constructor", "__proto__", 'play"Ash"', "define{}", "ſave", "-"];

/** A good line with one slip in it. Most are refused; a few turn out to be valid. */
export const malformed: Mechanic = {
  name: "malformed",
  groups: INPUT,
  needs: ["history"],
  share: 0.7,

  move(draft) {
    const { random } = draft;
    random.several(2, 5, () => {
      const tokens = random.pick(draft.swarm.examples).split(" ");
      const at = random.int(1, tokens.length);
      const unknown = random.chance(0.2);
      if (unknown)
        tokens.splice(0, random.int(1, 9), random.pick(WORDS), ...random.several(0, 3, () => random.pick(JUNK)));
      else if (random.chance(0.25) && tokens.length > 1)
        tokens.splice(Math.min(at, tokens.length - 1), random.pick([1, 9]));
      else if (random.chance(0.2) && at < tokens.length)
        tokens[at] = random.chance(0.6) ? random.pick(STRAYS) + tokens[at] : tokens[at] + random.pick(STRAYS);
      else if (tokens[0] !== "define") tokens.splice(at, 1, random.pick(JUNK));
      draft.sayMalformed(tokens.join(" "));
    });
  },

  fired: ({ frame }) => frame.error === "unknown command" || frame.error === "bad arguments",
  during: ["malformed line"],
  errors: ["unknown command", "bad arguments"],
};
