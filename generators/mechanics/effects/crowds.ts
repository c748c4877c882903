import { CORE_CARDS } from "../../groups.js";
import { ANY_SEQUENCE, type Mechanic } from "../../mechanic.js";
import { effect, LIMITS } from "../../model.js";

/** Effects run when a row or a hand is full, or one short of it, and play goes on. */
export const crowds: Mechanic = {
  name: "crowds",
  groups: CORE_CARDS,
  needs: ["tokens", "draw"],
  share: 0.5,

  deliver(draft, payload) {
    const { random, cards, table, text, now } = draft;
    const short = random.int(0, 1);
    const [row, hand] = [
      LIMITS.row - short - Math.floor(now.row(now.active)),
      LIMITS.hand - short - now.hands[now.active],
    ];
    const filler = random.chance(0.5) ? cards.token() : cards.make("minion", text.around(), { health: 1 });
    if (random.chance(0.6) || hand < 1) {
      draft.deliver((scope) => [
        { type: "summon", card: filler.name, count: Math.max(1, row) },
        ...payload(scope),
        ...text.medley(scope, 3),
      ]);
      table.play(cards.make("spell", [effect({ type: "dealDamage", target: "allMinions", amount: 3 })]));
      return;
    }
    // A hand cannot be emptied again, so the other player's is the one to fill.
    const other = table.players[now.active === 0 ? 1 : 0];
    if (!draft.isFirst("full hand") || (other.hand?.length ?? 0) > 0) return draft.deliver(payload);
    other.deck = [...(other.deck ?? []), ...random.several(hand, hand + 2, () => cards.token().name)].slice(
      0,
      LIMITS.deck,
    );
    const scope = { trigger: "deathrattle", depth: 0 };
    const effects = [{ type: "draw", count: LIMITS.hand - short }, ...payload(scope), ...text.medley(scope, 5)];
    table.kill([table.summon(cards.make("minion", text.block("deathrattle", effects)), now.active === 0 ? 1 : 0)]);
  },

  fired: (moment) =>
    moment.logged("Burned") ||
    (moment.logged("Summoned") && moment.frame.players.value.some(({ board }) => board.length === LIMITS.row)),
  during: ANY_SEQUENCE,
};
