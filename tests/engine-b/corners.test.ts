import { expect, test } from "vitest";
import { ARMOR, batch, does, minion, on, spell } from "./support.js";

// Rules that generated cases seldom reach.

function lastFrame(setup: object, ...script: string[]) {
  return batch([{ setup, script }])[0].frames.at(-1);
}

const logOf = (frame: string) => frame.split("\nLog:\n")[1].split("\n");
const cast = (timing: string) => on({ action: "cast", timing, subject: "friendly" });
const SUMMON_A = { type: "summon", card: "A", count: 1 };

test("CMD-14: a negative x is off the grid", () => {
  expect(lastFrame({ grid: [". ."] }, "place rock -1,0")).toBe("> place rock -1,0\nError: off the grid");
});

test.each(["hero0", "hero1"])("CMD-14: destroy refuses %s", (hero) => {
  expect(lastFrame({}, `destroy ${hero}`)).toBe(`> destroy ${hero}\nError: not a minion`);
});

test("LVL-3: a level has the stock cards unless it says otherwise", () => {
  expect(lastFrame({}, 'give 0 "Wisp"')).toMatch(/Log:\n {2}Created 0 #1 "Wisp"$/);
});

test("LVL-4: a body below the grid makes the level invalid", () => {
  const level = (y: number) => ({ grid: [".", "."], cards: [minion("A")], minions: [{ card: "A", at: [0, y] }] });
  expect(batch([1, 2].map((y) => ({ setup: level(y), script: [] })))).toMatchObject([
    { frames: [expect.stringContaining("Grid:\n  .\n  #1\n")] },
    { error: "invalid level" },
  ]);
});

test("SEL-2: a minion that enters play after the target is removed is not chosen", () => {
  const cards = [
    minion("A"),
    minion("Target", [cast("on"), does({ type: "destroy", target: "self" })]),
    spell("S", SUMMON_A, { type: "dealDamage", target: "chosen", amount: 1 }),
  ];
  const frame = lastFrame({ cards, minions: [{ card: "Target" }], players: [{ hand: ["S"] }] }, 'play "S" on #1');
  expect(logOf(frame)).toEqual([
    '  Cast #2 "S"',
    "  Triggered #1 on cast",
    "  Destroyed #1",
    "  DeathPhase 1",
    '  Summoned #3 "A"',
  ]);
});

test("TRIG-4: a spell's token does not hear its after cast", () => {
  const cards = [minion("A", [cast("after"), does(ARMOR)]), spell("S", SUMMON_A)];
  const frame = lastFrame({ cards, minions: [{ card: "A" }], players: [{ hand: ["S"] }] }, 'play "S"');
  expect(logOf(frame)).toEqual([
    '  Cast #2 "S"',
    '  Summoned #3 "A"',
    "  Triggered #1 after cast",
    "    GainedArmor 0 1",
  ]);
});

test("TRIG-3: full queues nest down to the depth limit", () => {
  const trigger = [on("anyMinionDamaged"), does({ type: "dealDamage", target: "allMinions", amount: 1 })];
  const cards = [minion("A", Array(8).fill(trigger).flat(), { health: 999 })];
  const minions = Array.from({ length: 14 }, (_, index) => ({ card: "A", player: index % 2 }));
  const frame = lastFrame({ cards, minions }, "damage 1 #1");
  expect(frame).toContain("\nError: Trigger depth limit\n");
  // By TRIG-5, each depth starts with the oldest minion's first trigger that is not resolving.
  expect(logOf(frame).filter((line) => line.includes("Triggered"))).toEqual(
    Array.from(
      { length: 32 },
      (_, depth) => `${"  ".repeat(depth + 1)}Triggered #${(depth >> 3) + 1} anyMinionDamaged`,
    ),
  );
});

test.each([
  ["KEY IS WIN", "playing"],
  ["KEY HAS FLAG", "won"],
])("STEP-1: the win is checked after a key is unlocked, with %s", (rule, status) => {
  const grid = ["BABA IS YOU", "FLAG IS WIN", "KEY IS OPEN", "KEY IS SHUT", rule, "baba+key . ."];
  const frame = lastFrame({ grid }, "wait");
  expect(frame).toContain("Unlocked key 0,5");
  expect(frame).toContain(`Status: ${status},`);
});

test("OUT-1: a long line is echoed whole", () => {
  const line = "x".repeat(2000);
  expect(lastFrame({}, line)).toBe(`> ${line}\nError: unknown command`);
});

test.each([
  ["attac\u212a #1 hero1", "unknown command"],
  ["ATTAC\u212a #1 hero1", "unknown command"],
  ["\u017fave", "unknown command"],
  ["WA\u0130T", "unknown command"],
  ['summon 0 "Wisp" \u017flot 0', "bad arguments"],
])("CMD-1: a letter outside ASCII spells no word in %s", (line, error) => {
  expect(lastFrame({ combat: true, minions: [{ card: "Wisp" }] }, line)).toBe(`> ${line}\nError: ${error}`);
});

test.each(["ATTACK #1 HERO1", 'Summon 0 "Wisp" sLoT 0', "Choose TOP"])("CMD-1: %s may be in that case", (line) => {
  const setup = { combat: true, minions: [{ card: "Wisp" }] };
  expect(lastFrame(setup, line)).not.toMatch(/Error: (unknown command|bad arguments)/);
});
