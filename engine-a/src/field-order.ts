// A checked card with its fields in one order. JSON may give them in any, and V8 has a layout for each order.
// The rules look at every clause of every minion for each event, and slow down when they meet many layouts.
import type { Card, Clause, MinionCard, Pattern } from "./card.js";
import { asInteger } from "./shape.js";

function orderedPattern({ action, timing, subject, if: condition }: Pattern): Pattern {
  return condition ? { action, timing, subject, if: condition } : { action, timing, subject };
}

function orderedClause(clause: Clause): Clause {
  switch (clause.kind) {
    case "keyword":
      return { kind: "keyword", keyword: clause.keyword };
    case "trigger":
      return { kind: "trigger", on: typeof clause.on === "string" ? clause.on : orderedPattern(clause.on) };
    case "effect":
      return { kind: "effect", effect: clause.effect };
    case "aura":
      return { kind: "aura", modifier: clause.modifier };
  }
}

/** The text is kept as it is. */
export function orderedMinion({ name, cost, text, split, attack, health }: MinionCard): MinionCard {
  return {
    name,
    type: "minion",
    cost: asInteger(cost),
    text,
    split: asInteger(split),
    attack: asInteger(attack),
    health: asInteger(health),
  };
}

export function orderedCard(card: Card): Card {
  const text: Clause[] = [];
  for (const clause of card.text) text.push(orderedClause(clause));
  if (card.type !== "minion") {
    return { name: card.name, type: card.type, cost: asInteger(card.cost), text, split: asInteger(card.split) };
  }
  const minion = orderedMinion(card);
  minion.text = text;
  return minion;
}
