import type { Draft } from "../../draft/draft.js";
import type { Scope } from "../../draft/hooks.js";
import { WIDENED_CARDS } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";
import { type Amount, effect, type Selector, type Trigger, trigger } from "../../model.js";
import { withArticle } from "../../phrases.js";

import { OPS } from "../selectors/selectors.js";

const ACTIONS = ["damage", "heal", "summon", "death", "death", "draw", "startOfTurn", "endOfTurn"];
const VERBS: Record<string, [verb: string, noun: string]> = {
  damage: ["takes damage", "character"],
  heal: ["is healed", "character"],
  summon: ["is summoned", "minion"],
  play: ["is played", "minion"],
  cast: ["is cast", "spell"],
  death: ["dies", "minion"],
  draw: ["is drawn", "card"],
  startOfTurn: ["starts a turn", "hero"],
  endOfTurn: ["ends a turn", "hero"],
  attack: ["attacks", "minion"],
};

type Pattern = { action: string; timing: string; subject: Selector; if?: { left: Amount; op: string; right: Amount } };

export function pattern(draft: Draft, action: string, timing: string): Trigger {
  const { random, text } = draft;
  const scope: Scope = { trigger: `${timing} ${action}`, steady: true, depth: 1 };
  const subject = random.chance(0.6)
    ? random.pick(["subject", "friendly", "friendly", "enemy", "minions"])
    : text.target(scope);
  if (random.chance(0.65)) return { action, timing, subject };
  // Conditions on what earlier entries of the same queue may have changed.
  const left = random.pick([
    { count: random.pick(["damaged", "doomed", "allMinions", "inHand"]) },
    { stat: random.pick(["attack", "health"]), of: random.pick(["self", "subject"]) },
  ]);
  return { action, timing, subject, if: { left, op: random.pick(OPS), right: text.amount(scope, 0, 3) } };
}

export const listeners: Mechanic = {
  name: "listeners",
  groups: WIDENED_CARDS,
  needs: ["selectors"],
  share: 1.3,
  stock: [
    "Northshire Cleric",
    "Lightwarden",
    "Shadowboxer",
    "Cult Master",
    "Flesheating Ghoul",
    "Grim Patron",
    "Alarm-o-Bot",
  ],

  trigger: (draft) => pattern(draft, draft.random.pick(ACTIONS), "on"),
  selector: ({ random }, scope) => (scope.trigger && random.chance(0.7) ? "subject" : undefined),

  prepare(draft) {
    const { random, table, cards, text } = draft;
    random.several(1, 2, () =>
      table.summon(
        cards.make("minion", text.block(pattern(draft, random.pick(ACTIONS), "on")), { health: random.int(3, 12) }),
      ),
    );
  },

  // Two entries of one queue: the first changes what the second's condition reads (TRIG-7).
  move(draft) {
    const { random, table, cards, text } = draft;
    const heard = { action: random.pick(["damage", "death"]), timing: "on", subject: "subject" };
    const [change, stat] = random.pick([
      [{ type: "gainAttack", target: "self", amount: 1 }, "attack"],
      [{ type: "destroy", target: "self" }, undefined],
    ] as const);
    if (!draft.on(stat ? "gain-attack" : "destroy")) return;
    const condition = { left: stat ? { stat, of: "self" } : { count: "doomed" }, op: random.pick(OPS), right: 1 };
    table.summon(
      cards.make("minion", [...text.block(heard, [change]), ...text.block({ ...heard, if: condition })], { attack: 0 }),
    );
    table.kill(table.some(2));
  },

  deliver(draft, payload) {
    const { random, table, cards, text } = draft;
    const action = random.pick(["startOfTurn", "death"]);
    const company = table.some(3);
    const card = cards.make(
      "minion",
      text.block(pattern(draft, action, "on"), payload({ trigger: `on ${action}`, depth: 0 })),
    );
    table.summon(card, action === "death" ? undefined : draft.now.active === 0 ? 1 : 0);
    if (action === "death") table.kill(company);
    else table.end();
  },

  misprint: ({ random }) => [
    trigger({ action: random.pick([...ACTIONS, "play", "cast"]), timing: "after", subject: "self" }),
    effect({ type: "gainArmor", amount: 1 }),
  ],

  fired: (moment) => moment.triggered(/ on (?!play|cast)/),
  during: ANY_SEQUENCE,
  simpler: { pattern: (piece) => ["deathrattle", "selfDamaged", { ...piece, subject: "subject" }] },
  english: {
    selectors: { subject: () => ({ proper: "the subject" }) },
    triggers: {
      pattern(p: Pattern, say) {
        const [verb, noun] = VERBS[p.action];
        const condition = p.if ? `, if ${say.amount(p.if.left)} ${p.if.op} ${say.amount(p.if.right)}` : "";
        return `${p.timing === "on" ? "Whenever" : "After"} ${p.subject === "subject" ? withArticle(noun) : say.one(p.subject, noun)} ${verb}${condition}`;
      },
    },
  },
};
