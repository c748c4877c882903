import { KEYWORDS } from "../../draft/text.js";
import { WIDENED_CARDS } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";
import { effect, type Node, type Selector, trigger } from "../../model.js";
import { type NounPhrase, type Say, withArticle } from "../../phrases.js";

const SETS = [
  "minions",
  "heroes",
  "characters",
  "friendly",
  "enemy",
  "inPlay",
  "inHand",
  "heroPower",
  "damaged",
  "doomed",
];
export const STATS = ["cost", "attack", "health"];
export const OPS = ["<", "<=", "=", ">=", ">"];

const operands = (term: string) => (piece: Node) => [piece[term]].flat();

export const selectors: Mechanic = {
  name: "selectors",
  groups: WIDENED_CARDS,
  needs: ["cards"],
  share: 1.4,
  stock: ["Arcane Explosion", "Flamestrike", "Consecration", "Hellfire", "Explosive Shot", "Execute"],

  selector({ random, text, swarm }, scope) {
    const operand = (): Selector => (random.chance(0.5) ? random.pick(SETS) : text.target(scope));
    const several = (): Selector[] => random.several(2, random.pick([2, 2, 3]), operand);
    const forms = [
      () => random.pick(SETS),
      () => ({
        and: [
          random.pick(["minions", "allMinions", "characters"]),
          random.pick(["friendly", "enemy", "damaged", "doomed"]),
        ],
      }),
      () => ({ and: several() }),
      () => ({ or: several() }),
      () => ({ minus: [operand(), operand()] }),
      () => ({ neighbours: random.chance(0.5) ? text.target(scope, ["self", "chosen", "allMinions"]) : operand() }),
      () => ({ stat: random.pick(STATS), op: random.pick(OPS), value: random.int(0, 4) }),
      () =>
        random.chance(0.6)
          ? { hasTrigger: text.triggerName() }
          : { hasKeyword: swarm.one("keyword") ?? random.pick(KEYWORDS) },
    ];
    return random.pick(forms)();
  },

  // At the limit of operands or of nesting, or just past it (SEL-5, CARD-2).
  misprint({ random }) {
    if (random.chance(0.5)) {
      const operands = Array(random.pick([0, 1, 2, 3, 8, 9])).fill("self");
      return [
        trigger("battlecry"),
        effect({ type: "destroy", target: { [random.pick(["and", "or", "minus"])]: operands } }),
      ];
    }
    let target: Selector = random.pick(["minions", { or: ["self", "chosen"] }]);
    // A list is a level too (CARD-2).
    const inLists = random.chance(0.5);
    for (let left = inLists ? random.int(6, 8) : random.int(12, 15); left > 0; left--)
      target = inLists ? { or: [target, "self"] } : { neighbours: target };
    return [trigger("battlecry"), effect({ type: "destroy", target })];
  },

  fired: (moment) => moment.ran("and", "or", "minus", "neighbours", "compare", "hasTrigger", "hasKeyword"),
  during: ANY_SEQUENCE,
  simpler: { and: operands("and"), or: operands("or"), minus: operands("minus"), neighbours: operands("neighbours") },
  english: {
    selectors: {
      minions: () => ({ noun: "minion" }),
      heroes: () => ({ noun: "hero" }),
      characters: () => ({ noun: "character" }),
      heroPower: () => ({ noun: "hero power" }),
      friendly: () => ({ adjectives: ["friendly"] }),
      enemy: () => ({ adjectives: ["enemy"] }),
      damaged: () => ({ adjectives: ["damaged"] }),
      doomed: () => ({ adjectives: ["doomed"] }),
      inPlay: () => tail("in play"),
      inHand: () => tail("in hand"),
      hasTrigger: (s: { hasTrigger: string }, say) => tail(`with ${withArticle(say.triggerNoun(s.hasTrigger))}`),
      hasKeyword: (s: { hasKeyword: string }) => tail(`with the keyword ${s.hasKeyword}`),
      compare: (s: { stat: string; op: string; value: number }) => tail(`with ${s.stat} ${s.op} ${s.value}`),
      neighbours: (s: { neighbours: Selector }, say) => ({
        noun: "minion",
        ...tail(`next to ${say.one(s.neighbours)}`),
      }),
      or: (s: { or: Selector[] }, say) => ({ proper: `(${s.or.map(say.all).join(" and ")})` }),
      and: (s: { and: Selector[] }, say) =>
        s.and.reduce(
          (phrase: NounPhrase, next, i) => (i === 0 ? phrase : both(phrase, next, say)),
          whole(s.and[0], say),
        ),
      minus({ minus: [kept, dropped] }: { minus: Selector[] }, say) {
        const phrase = whole(kept, say);
        const { adjectives, noun, tails, proper } = say.phrase(dropped);
        const only = adjectives?.length === 1 && !noun && !tails && !proper ? adjectives[0] : undefined;
        const other = `other than ${say.all(dropped)}`;
        return {
          ...phrase,
          tails: [...(phrase.tails ?? []), only ? [`that is not ${only}`, `that are not ${only}`] : [other, other]],
        };
      },
    },
  },
};

function tail(words: string): NounPhrase {
  return { tails: [[words, words]] };
}

/** A random pick is closed: what is said after it must not read as a test before the pick. */
function whole(selector: Selector, say: Say): NounPhrase {
  const phrase = say.phrase(selector);
  return phrase.picked ? { proper: `(${say.all(selector)})` } : phrase;
}

function both(first: NounPhrase, selector: Selector, say: Say): NounPhrase {
  const second = whole(selector, say);
  if (second.proper || (first.noun && second.noun && first.noun !== second.noun)) {
    return {
      ...first,
      tails: [...(first.tails ?? []), [`that is ${say.one(selector)}`, `that are ${say.all(selector)}`]],
    };
  }
  const adjectives = [...(first.adjectives ?? []), ...(second.adjectives ?? [])].toSorted(
    (x, y) => Number(y === "other") - Number(x === "other"),
  );
  return {
    ...first,
    adjectives,
    noun: first.noun ?? second.noun,
    tails: [...(first.tails ?? []), ...(second.tails ?? [])],
  };
}
