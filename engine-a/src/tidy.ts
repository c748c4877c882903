// A card may write its fields in any order, and V8 gives each order its own layout. Meeting many layouts slows all the
// rules down, so a minion takes an equal copy of its card, with the fields that are read most in one order.
import type { Clause, MinionCard, Pattern } from "./card.js";
import { oncePer } from "./once.js";
import { asInteger } from "./shape.js";

function tidyPattern({ action, timing, subject, if: condition }: Pattern): Pattern {
  return condition ? { action, timing, subject, if: condition } : { action, timing, subject };
}

function tidyClause(clause: Clause): Clause {
  switch (clause.kind) {
    case "keyword":
      return { kind: "keyword", keyword: clause.keyword };
    case "trigger":
      return { kind: "trigger", on: typeof clause.on === "string" ? clause.on : tidyPattern(clause.on) };
    case "effect":
      return { kind: "effect", effect: clause.effect };
    case "aura":
      return { kind: "aura", modifier: clause.modifier };
  }
}

export const tidyCard = oncePer(
  ({ name, cost, attack, health, split, text }: MinionCard): MinionCard => ({
    name,
    type: "minion",
    cost: asInteger(cost),
    attack: asInteger(attack),
    health: asInteger(health),
    split: asInteger(split),
    text: Array.from(text, tidyClause),
  }),
);
