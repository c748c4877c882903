import { COMBAT } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";
import type { Selector } from "../../model.js";
import { keywordText } from "../../phrases.js";

export const divineShield: Mechanic = {
  name: "divine-shield",
  groups: COMBAT,
  needs: ["attack"],
  share: 1.3,
  stock: ["Al'Akir the Windlord", "Argent Commander", "Argent Squire", "Sunwalker"],
  keyword: () => "divineShield",
  fired: (moment) => moment.logged("Shielded"),
  during: ANY_SEQUENCE,
};

export const stealth: Mechanic = {
  name: "stealth",
  groups: COMBAT,
  needs: ["attack"],
  stock: ["Stranglethorn Tiger", "Worgen Infiltrator"],
  keyword: () => "stealth",
  fired: (moment) => moment.logged("Attacked") && moment.before.inPlay.some(({ states }) => states.includes("stealth")),
  during: ["attack"],
  errors: ["stealthed"],
};

export const giveKeyword: Mechanic = {
  name: "give-keyword",
  groups: COMBAT,
  needs: ["attack", "selectors"],
  share: 1.3,
  stock: ["Argent Protector", "Hand of Protection", "Mark of the Wild", "Sunfury Protector", "Windfury", "Raid Leader"],
  effect: ({ text, swarm }, scope) => ({
    type: "giveKeyword",
    target: text.target(scope),
    keyword: swarm.one("keyword"),
  }),
  misprint: ({ random, text }) =>
    text.block("battlecry", [
      { type: "giveKeyword", target: "self", keyword: random.pick(["rush", "Taunt", "divineshield", "frozen"]) },
    ]),
  fired: (moment) => moment.logged("GainedKeyword"),
  during: ANY_SEQUENCE,
  english: {
    effects: {
      giveKeyword: (e: { target: Selector; keyword: string }, say) =>
        `Give ${keywordText(e.keyword)} to ${say.all(e.target)}`,
    },
  },
};
