// Valid, eventful cases from a seed, for the property tests.

import { dice } from "./dice.js";

const NAMES = ["A", "B", "C", "D", "E", "F"];
const TRIGGERS = "battlecry deathrattle selfDamaged friendlyMinionDamaged anyMinionDamaged heroDamaged endOfTurn";
const SETS = "self allMinions allOtherMinions allOtherCharacters enemyHero chosen minions heroes characters friendly";
const MORE_SETS = "enemy inPlay inHand heroPower subject damaged doomed";
const NOUNS = "BABA ROCK KEY MINION TEXT ALL DEATHRATTLE";
const PROPERTIES = "YOU YOU STOP PUSH PULL SINK HOT MELT DEFEAT DOUBLE MOVE MOVE WEAK OPEN SHUT WIN FLOAT SHIFT FALL";
const KEYWORDS = "taunt charge windfury divineShield stealth";

export function randomCase(seed: number, length = 30) {
  const { below, pick, word, one, many } = dice(seed);
  const combat = seed % 2 === 0;

  // The depth is bounded, since a clause may nest only 16 deep (CARD-2).
  const selector = (random: boolean, depth = 0): unknown =>
    depth === 2 || below(3) > 0
      ? word(`${SETS} ${MORE_SETS}${combat ? " frozen defender" : ""}`)
      : one<unknown>(
          () => ({ [word("and or minus")]: [selector(random, depth + 1), selector(random, depth + 1)] }),
          () => ({ neighbours: selector(random, depth + 1) }),
          () => ({ stat: word("cost attack health"), op: word("< <= = >= >"), value: below(4) }),
          () => ({ hasTrigger: word(TRIGGERS) }),
          () => (random ? { random: 1 + below(2), of: selector(random, depth + 1) } : { hasKeyword: "Taunt" }),
        );
  const amount = (): unknown =>
    below(5) > 0 ? 1 + below(3) : { sum: [{ count: selector(true) }, { stat: "attack", of: selector(true) }] };
  const effect = (inRepeat = false, inSwitch = false): unknown =>
    one<unknown>(
      () => ({ type: word("dealDamage dealDamage heal gainAttack"), target: selector(true), amount: amount() }),
      () => ({ type: "dealDamage", target: word("allMinions characters"), amount: 1 }),
      () => ({ type: word("summon summon createCard"), card: pick([...NAMES, { from: "discover" }]), count: amount() }),
      () => ({ type: word("destroy fullHeal"), target: selector(true) }),
      () => ({ type: "buff", target: selector(true), attack: amount(), health: amount() }),
      () => ({ type: "swap", target: selector(true), with: "inHand" }),
      () => ({ type: word("assemble discover discover"), filter: {} }),
      () =>
        pick([
          { type: "draw", count: 1 },
          { type: "gainArmor", amount: 2 },
          { type: "spawnText", word: "IS" },
        ]),
      () =>
        inSwitch
          ? effect(inRepeat, true)
          : { type: "switch", on: selector(true), cases: { A: [effect(inRepeat, true)] }, default: [] },
      () => ({ type: combat ? word("freeze silence") : "fullHeal", target: selector(true) }),
      () =>
        combat ? { type: "giveKeyword", target: selector(true), keyword: word(KEYWORDS) } : effect(inRepeat, inSwitch),
      () =>
        inRepeat ? effect(true, inSwitch) : { type: "repeat", times: amount(), effects: [effect(true, inSwitch)] },
    );
  const effects = () => many(1 + below(2), () => ({ kind: "effect", effect: effect() }));
  const trigger = () =>
    one<unknown>(
      () => word(`${TRIGGERS} battlecry deathrattle deathrattle`),
      () => word(`${TRIGGERS} battlecry deathrattle deathrattle`),
      () => ({ action: word("damage heal death draw startOfTurn"), timing: "on", subject: selector(false) }),
      () => ({ action: word("summon play cast"), timing: word("on after"), subject: word("friendly minions") }),
      () => ({ action: combat ? "attack" : "summon", timing: word("on after"), subject: word("self minions") }),
    );
  const modifier = () =>
    one<unknown>(
      () => ({ type: "damageRedirect" }),
      () => ({ type: "stats", target: selector(false), attack: below(3), health: below(3) }),
      () => ({
        type: "triggerMultiplier",
        trigger: word("battlecry deathrattle"),
        stacking: word("max additive"),
        factor: 2,
      }),
    );
  const ability = (): unknown[] =>
    below(4) > 0 ? [{ kind: "trigger", on: trigger() }, ...effects()] : [{ kind: "aura", modifier: modifier() }];
  const card = (name: string, type: string, text: unknown[], figures = {}) => {
    return { name, type, cost: below(5), ...figures, split: below(text.length + 1), text };
  };
  const keyword = () => ({ kind: "keyword", keyword: word(KEYWORDS) });
  const minion = (name: string) =>
    card(name, "minion", [...many(below(2), keyword), ...many(below(3), ability).flat()], {
      attack: below(4),
      health: 1 + below(4),
    });

  const size = pick([0, 4, 5, 6, 7, 8]);
  const cells = many(size, () =>
    many(size, () => (below(3) > 0 ? "." : word("baba rock key rock:up baba+key AND NOT"))),
  );
  for (let count = 0; count < size; count++) {
    const sentence = [word(NOUNS), word("IS IS IS IS HAS"), word(below(4) > 0 ? PROPERTIES : NOUNS)];
    if (size > 4 && below(6) === 0) sentence.unshift("LONELY");
    else if (below(6) === 0) sentence.splice(2, 0, "NOT");
    const [line, start, down] = [below(size), below(size - sentence.length + 1), below(4) === 0];
    for (const [index, written] of (count === size - 1 ? ["BABA", "IS", "YOU"] : sentence).entries()) {
      cells[down ? start + index : line][down ? line : start + index] = written;
    }
  }

  const held = () => pick([...NAMES, "S", "T"]);
  const target = () => pick(["hero0", "hero1", `#${1 + below(6)}`, `"${pick(NAMES)}"`, `"${pick(NAMES)}"`]);
  const at = () => (size > 0 ? { at: [below(size), below(size)] } : {});
  const setup = {
    stockCards: false,
    ...(size > 0 && { grid: cells.map((row) => row.join(" ")) }),
    cards: [
      ...NAMES.map(minion),
      card("S", "spell", effects()),
      card("T", "spell", effects()),
      card("P", "power", effects()),
    ],
    minions: many(below(7), () => ({ card: pick(NAMES), player: below(2), ...at() })),
    players: many(2, () => ({ hand: many(2 + below(5), held), deck: many(below(4), held), power: "P" })),
    chooser: word("ask random random"),
    assemble: word("open drafted"),
    combat,
    gridRules: word("spellgrid original"),
    seed: 1 + below(1000),
  };
  const script = many(length, () =>
    one(
      () => (size > 0 ? word("up down left right wait") : "end"),
      () => word(size > 0 ? "up down left right" : "power"),
      () => `play "${held()}"${below(2) === 0 ? "" : ` on ${target()}`}`,
      () => `summon ${below(2)} "${pick(NAMES)}" slot ${below(4)}`,
      () => pick([`damage ${1 + below(3)} ${target()}`, `destroy ${target()}`]),
      () => pick(["end", "power", `draw ${below(2)}`, `give ${below(2)} "${held()}"`]),
      () => (combat ? `attack "${pick(NAMES)}" ${target()}` : "power"),
      () => (setup.chooser === "ask" ? "choose 1" : "end"),
      () => pick(["undo", "undo", "save", "load", `assemble "${pick(NAMES)}" "${pick(NAMES)}" top`]),
    ),
  );
  if (below(4) === 0) script[below(length)] = `define ${JSON.stringify(minion(pick(NAMES)))}`;
  return { setup, script };
}
