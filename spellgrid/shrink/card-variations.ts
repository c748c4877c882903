import { type Card, type Clause, effect, effectsOf, isNode, labelOf, quote, trigger } from "../../generators/model.js";
import { COMMANDS } from "../../generators/registry.js";
import type { Case, Trace } from "../../harness/core/case.js";
import { placesIn } from "../../harness/core/json-edits.js";
import { cardsOf } from "./card-passes.js";
import { levelOf, withLevel, withoutUnusedCards } from "./case-edits.js";

const SPELL = "Z";
const PLAIN_EFFECTS = [
  ...["allMinions", "self", "enemyHero"].map((target) => ({ type: "dealDamage", target, amount: 1 })),
  { type: "dealDamage", target: "allMinions", amount: 99 },
  { type: "destroy", target: "allMinions" },
  { type: "gainAttack", target: "allMinions", amount: 1 },
  { type: "draw", count: 1 },
  { type: "discover", filter: {} },
];
/** The command that sets each trigger off, for the minions that it names. */
const SETTERS: Record<string, (targets: string) => string> = {
  deathrattle: (targets) => `destroy ${targets}`,
  selfDamaged: (targets) => `damage 1 ${targets}`,
  endOfTurn: () => "end",
};

function withLastLine(edited: Case, line: string): Case {
  return { ...edited, script: [...edited.script.slice(0, -1), line] };
}

/** Each trigger as another one, with the command that sets that one off. */
export function* otherTriggers({ case: shrunk }: Trace): Generator<Case> {
  const { cards = [], minions = [] } = levelOf(shrunk) ?? {};
  const triggersOf = ({ text }: Card): string[] =>
    text.flatMap((clause) => (clause.kind === "trigger" && clause.on ? [labelOf(clause.on)] : []));
  for (const label of new Set(cards.flatMap(triggersOf))) {
    const names = cards.filter((card) => triggersOf(card).includes(label)).map(({ name }) => name);
    const absent = names.filter((name) => !minions.some(({ card }) => card === name));
    const standing = [...minions, ...absent.map((card) => ({ card }))];
    const targets = standing.flatMap(({ card }, i) => (names.includes(card) ? [`#${i + 1}`] : [])).join(" ");
    for (const [other, setter] of Object.entries(SETTERS).filter(([name]) => name !== label)) {
      const vary = (clause: Clause): Clause => {
        if (clause.kind === "aura" && clause.modifier?.trigger === label)
          return { ...clause, modifier: { ...clause.modifier, trigger: other } };
        return clause.kind === "trigger" && clause.on && labelOf(clause.on) === label ? trigger(other) : clause;
      };
      const varied = withLevel(shrunk, { cards: cards.map((card) => ({ ...card, text: card.text.map(vary) })) });
      yield varied;
      yield withLastLine(withLevel(varied, { minions: standing }), setter(targets));
    }
  }
}

/** The effects of each trigger and each hero power as a spell, which the last command plays. */
export function* asSpells({ case: shrunk }: Trace): Generator<Case> {
  const { cards = [], minions = [], players = [] } = levelOf(shrunk) ?? {};
  for (const [i, card] of cards.entries()) {
    const labels = card.text.flatMap((clause) => (clause.kind === "trigger" && clause.on ? [labelOf(clause.on)] : []));
    for (const label of card.type === "power" ? [undefined] : new Set(labels)) {
      const effects = effectsOf(card, label);
      const text = JSON.parse(JSON.stringify(effects.map(effect)).replace(/"(self|subject)"(?!:)/g, '"chosen"'));
      const spell: Card = { name: SPELL, type: "spell", cost: 0, split: 0, text };
      const rest = card.text.filter((clause) =>
        clause.kind === "trigger"
          ? labelOf(clause.on) !== label
          : clause.kind !== "effect" || !effects.includes(clause.effect),
      );
      const ownAim = / on \S+/.exec(shrunk.script.at(-1) ?? "")?.[0] ?? "";
      const standing = minions.findIndex((minion) => minion.card === card.name);
      const fields = {
        cards: [...cards.with(i, { ...card, text: rest, split: 0 }), spell],
        players: [0, 1].map((player) => ({
          ...players[player],
          power: undefined,
          hand: [...(players[player]?.hand ?? []), SPELL],
        })),
      };
      for (const aim of new Set([ownAim, standing < 0 ? "" : ` on #${standing + 1}`]))
        yield withoutUnusedCards(withLastLine(withLevel(shrunk, fields), `play ${quote(SPELL)}${aim}`));
    }
  }
}

/** Each effect as a plain one of another type, and as one of another type on the same targets. */
export function* otherEffects({ case: shrunk }: Trace): Generator<Case> {
  for (const [card, put] of cardsOf(shrunk)) {
    for (const place of placesIn(card).slice(1)) {
      const { value, field } = place;
      if (!isNode(value) || typeof value.type !== "string" || field === "modifier" || field === "filter") continue;
      const aimed = value.target === undefined ? [] : PLAIN_EFFECTS.filter((plain) => "target" in plain);
      for (const other of [...PLAIN_EFFECTS, ...aimed.map((plain) => ({ ...plain, target: value.target }))])
        if (other.type !== value.type) yield withoutUnusedCards(put(place.put(other)));
    }
  }
}

/** The last command as each other command, and the game without its pauses. */
export function* otherCommands({ case: shrunk }: Trace): Generator<Case> {
  if (shrunk.script.length === 0) return;
  for (const [word, { examples }] of Object.entries(COMMANDS))
    for (const line of new Set([word, ...examples])) yield withLastLine(shrunk, line);
  const script = shrunk.script.filter((line) => !/^choose\b/.test(line));
  if (script.length < shrunk.script.length) yield withLevel({ ...shrunk, script }, { chooser: "random" });
}
