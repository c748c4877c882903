import { INPUT } from "../../groups.js";
import type { Mechanic } from "../../mechanic.js";
import { LIMITS, PLAYERS, quote } from "../../model.js";

const ERRORS = ["unknown card", "not a minion", "not in hand", "no such target", "no grid", "off the grid"];

/** Well-formed commands that the rules refuse, often for two reasons at once (CMD-13). */
export const refusals: Mechanic = {
  name: "refusals",
  groups: INPUT,
  needs: ["tokens"],
  share: 0.7,

  move(draft) {
    const { random, cards } = draft;
    const name = (): string =>
      quote(random.chance(0.3) ? "Nobody" : random.pick(cards.all.length > 0 ? cards.all : [cards.token()]).name);
    const spell = quote(cards.all.find(({ type }) => type !== "minion")?.name ?? "Nobody");
    const target = (): string => random.pick(["#0", "#99", `#${random.int(1, 9)}`, "hero0", name()]);
    const edge = (): number => random.pick([-1, random.int(3, 12), 64]);
    const tile = random.pick([`${edge()},0`, `0,${edge()}`]);
    const player = random.pick(PLAYERS);
    const lines = [
      `summon ${player} ${random.pick([spell, name()])} at ${tile}`,
      `give ${player} ${random.pick([spell, '"Nobody"'])}`,
      `play ${random.pick([name(), target().replace("hero0", "#1")])} on ${target()}`,
      `destroy ${target()} ${target()}`,
      `damage 1 ${target()} ${target()}`,
      `place rock ${tile}`,
      `assemble ${random.pick([spell, name()])} ${name()} top`,
      random.pick([
        "choose 1",
        "load",
        draft.on("step") ? "choose top" : "up",
        draft.on("hero-powers") ? `power on ${target()}` : "undo",
      ]),
    ];
    draft.aside(draft.begun ? random.pick(lines) : "undo");
  },

  // Between the checks of CMD-13's fifth and sixth kind.
  finale(draft) {
    const token = quote(draft.cards.token().name);
    draft.say(`give ${draft.now.active} ${token}`);
    draft.deliver(() => [{ type: "summon", card: draft.cards.token().name, count: LIMITS.row }]);
    for (const player of PLAYERS)
      draft.aside(
        draft.random.pick([`summon ${player} ${token} at 0,99`, `summon ${player} "Nobody"`, `play ${token} on #99`]),
      );
  },

  fired: ({ frame }) => ERRORS.includes(frame.error ?? ""),
  during: ["refused command"],
  errors: ERRORS,
};
