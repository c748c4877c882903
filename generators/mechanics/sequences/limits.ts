import type { Draft } from "../../draft/draft.js";
import type { Payload } from "../../draft/hooks.js";
import { CORE_CARDS } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";
import { aura, type Effect, effect, LIMITS, quote, trigger } from "../../model.js";
import { STOP } from "../selectors/switches.js";

const hit = (target: string): Effect => ({ type: "dealDamage", target, amount: 1 });
const STURDY = { health: 999 };
const MOST_BLOCKS = LIMITS.clauses / 2;

/** Each limit of a Sequence is met just below, at and just above it, with other effects in the Sequence and more play after it. */
export const limits: Mechanic = {
  name: "limits",
  groups: CORE_CARDS,
  needs: ["hit-triggers", "deathrattle", "tokens", "draw", "gain-attack", "destroy", "armor"],
  share: 0.2,

  template(draft) {
    if (draft.random.chance(0.85)) return false;
    draft.level.chooser = "random";
    bothBounds(draft);
    return true;
  },

  // Such a Sequence costs as much as a whole case, so a case has few.
  move(draft) {
    if (draft.isFirst("echoes") && draft.random.chance(0.4)) echoes(draft);
  },

  deliver(draft, payload) {
    if (draft.isFirst("countdown")) countdown(draft, payload);
    else if (draft.isFirst("flood") && draft.random.chance(0.6)) flood(draft, payload);
    else draft.deliver(payload);
  },

  // A stop leaves the doomed and the marked in play (SEQ-4).
  unsettle(draft, meanwhile) {
    const { random, text } = draft;
    const mark = { type: "destroy", target: random.pick(["allMinions", "allOtherMinions", "self"]) };
    echoes(draft, { effects: [mark, ...text.medley({ trigger: "selfDamaged", depth: 0 }, 2)], meanwhile });
  },

  // Last, because a minion that always comes back makes every later Sequence as costly.
  finale(draft) {
    const { random, swarm, cards, text } = draft;
    const name = cards.freshName();
    const again: Effect[] = [
      { type: "summon", card: name, count: 1 },
      { type: "destroy", target: "allMinions" },
    ];
    const auras = [1, 2, 3]
      .flatMap(() => swarm.each("aura", []).map(aura))
      .filter((clause) => !JSON.stringify(clause).includes("Multiplier"));
    const own = random.chance(0.5) ? [text.effect({ trigger: "deathrattle", depth: 0 })] : [];
    cards.make("minion", [...auras, ...text.block("deathrattle", [...again, ...own])], { name });
    draft.deliver((scope) => [...text.effects(scope), ...again]);
    draft.aside(random.pick(["end", "draw 0", "undo", `give 0 ${quote(name)}`]));
  },

  fired: (moment) => moment.frame.error?.endsWith(" limit") === true,
  during: ANY_SEQUENCE,
  errors: ["Death Phase limit", "Trigger depth limit", "Event limit"],
};

/** A spark dies, comes back and hits everyone in each Death Phase, until a fuse dies and fills the row. */
function countdown(draft: Draft, payload: Payload): void {
  const { random, cards, text, table } = draft;
  const phases = LIMITS.deathPhases + random.pick([-1, 0, 0, 1, 1, 2]);
  const name = cards.freshName();
  const spark = cards.make(
    "minion",
    text.block("deathrattle", [{ type: "summon", card: name, count: 1 }, hit("allMinions")]),
    { name, health: 1 },
  );
  const fill = { type: "summon", card: cards.make("minion", [], { health: 2 }).name, count: LIMITS.row };
  const fuse = cards.make(
    "minion",
    text.block("deathrattle", [fill, ...payload({ trigger: "deathrattle", depth: 0 })]),
    { health: phases - 1 },
  );
  const player = table.anyPlayer();
  draft.say(`summon ${player} ${quote(fuse.name)}`);
  draft.say(`summon ${player} ${quote(spark.name)}`);
  draft.say(`destroy ${quote(spark.name)}`);
  draft.now.loseSightOf(() => true);
  draft.now.strangers[player] = LIMITS.row;
  table.play(cards.make("spell", [...text.effects({ depth: 0 }), hit("allMinions")].map(effect)));
  draft.now.strangers = [0, 0];
}

/** A spell whose hits make listeners log about as many events as a Sequence may, with the payload among them. */
function flood(draft: Draft, payload: Payload): void {
  const { random, cards, text, table } = draft;
  // This number of gains also takes a figure past 16 bits.
  const gain = {
    ...random.pick([{ type: "gainArmor" }, { type: "gainArmor" }, { type: "gainAttack", target: "self" }]),
    amount: random.pick([1, 999]),
  };
  const gains = (): Effect[] => random.several(2, 3, () => gain);
  const card = cards.make("minion", random.several(4, 4, () => text.block("anyMinionDamaged", gains())).flat(), STURDY);
  const listeners = random.several(4, 4, () => table.summon(card));
  const hits = (): Effect[] => random.several(3, 5, () => hit("allMinions"));
  table.play(
    cards.make("spell", [...hits(), ...payload({ staged: true, depth: 0 }).slice(0, 6), ...hits()].map(effect)),
  );
  table.play(cards.make("spell", [effect({ type: "destroy", target: "allMinions" })]));
  table.wound(listeners, Number.POSITIVE_INFINITY);
}

/** Triggers that answer each other's hits. They nest as deep as there are triggers; too few for that limit log too much. With `stop`, there are enough, and its effects run first. */
function echoes(draft: Draft, stop?: { effects: Effect[]; meanwhile(): void }): void {
  const { random, cards, table, text } = draft;
  const on = random.pick(["anyMinionDamaged", "friendlyMinionDamaged"]);
  const player = table.anyPlayer();
  const minions = stop
    ? [table.summon(cards.make("minion", text.block("selfDamaged", stop.effects), STURDY), player)]
    : [];
  for (let left = LIMITS.depth + (stop ? 1 : random.pick([-1, 0, 1, 1, 5])); left > 0; left -= MOST_BLOCKS) {
    const blocks = Array.from({ length: Math.min(left, MOST_BLOCKS) }, () => text.block(on, [hit("self")]));
    minions.push(table.summon(cards.make("minion", blocks.flat(), STURDY), player));
  }
  if (draft.on("end-of-turn") && draft.on("listeners") && random.chance(0.4)) {
    // The one command with a second Sequence, which starts from what the stop has left (CMD-7).
    const next = text.block(
      { action: "startOfTurn", timing: "on", subject: "heroes" },
      text.medley({ trigger: "on startOfTurn", depth: 0 }, 6),
    );
    const stop = draft.on("switch") && random.chance(0.5) ? [effect(STOP)] : [];
    const starter = cards.make("minion", [...text.block("endOfTurn", [hit("allMinions")]), ...next, ...stop], STURDY);
    minions.push(table.summon(starter, draft.now.active));
    table.end();
  } else table.damage(1, minions.slice(0, random.int(1, 2)), random.pick([[], [1]] as const));
  stop?.meanwhile();
  draft.say(`destroy ${minions.map(({ card }) => quote(card.name)).join(" ")}`);
  table.wound(minions, Number.POSITIVE_INFINITY);
}

/** Each level logs a 32nd of the Event limit, so that both bounds fall at about one activation (SEQ-3). */
function bothBounds(draft: Draft): void {
  const { random, cards, table } = draft;
  const fatigue = { type: "draw", count: 10 };
  const level = [fatigue, fatigue, { type: "gainAttack", target: "allMinions", amount: 1 }, hit("allMinions")];
  const card = cards.make(
    "minion",
    random.several(3, 3, () => [trigger("selfDamaged"), ...level.map(effect)]).flat(),
    STURDY,
  );
  const minions = random.several(11, 11, (i) => table.summon(card, i < LIMITS.row ? 0 : 1));
  table.damage(1, minions.slice(0, random.int(1, 11)));
}
