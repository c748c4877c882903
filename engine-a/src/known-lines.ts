// The lines that players and their cards last had (OUT-3). Most commands change few, so only those are printed again.
import type { Card } from "./card.js";
import { perGame } from "./grid.js";
import type { HandCard, Minion, Player } from "./state.js";

/** Cards whose ids differ by a multiple of this share a place, which bounds the memory. */
const PLACES = 128;

/** What a line may show of a minion, besides its id and its definition. */
type Figures = Pick<
  Minion,
  "zone" | "attack" | "health" | "fullHealth" | "marked" | "keywords" | "frozen" | "silenced" | "asleep" | "attacks"
>;

function figuresOf(minion: Minion): Figures {
  const { zone, attack, health, fullHealth, marked, keywords, frozen, silenced, asleep, attacks } = minion;
  return { zone, attack, health, fullHealth, marked, keywords, frozen, silenced, asleep, attacks };
}

function hasFigures(minion: Minion, figures: Figures): boolean {
  return (
    minion.zone === figures.zone &&
    minion.attack === figures.attack &&
    minion.health === figures.health &&
    minion.fullHealth === figures.fullHealth &&
    minion.marked === figures.marked &&
    minion.keywords === figures.keywords &&
    minion.frozen === figures.frozen &&
    minion.silenced === figures.silenced &&
    minion.asleep === figures.asleep &&
    minion.attacks === figures.attacks
  );
}

/** A card's line, and what it shows. A spell has no figures. */
interface CardLine {
  id: number;
  card: Card;
  figures: Figures | undefined;
  line: string;
}

function shows({ id, card, figures }: CardLine, shown: HandCard): boolean {
  return id === shown.id && card === shown.card && (shown.type === "spell" || hasFigures(shown, figures as Figures));
}

/** A player's heading, and the figures that it shows. */
interface Heading {
  health: number;
  armor: number;
  fatigue: number;
  deck: number;
  line: string;
}

export class KnownLines {
  private readonly places: (CardLine | undefined)[] = new Array(PLACES);
  private readonly headings: (Heading | undefined)[] = [undefined, undefined];

  /** What `print` gives for the player. */
  headingOf(player: Player, print: (player: Player) => string): string {
    const { owner, health, armor } = player.hero;
    const { fatigue } = player;
    const deck = player.deck.length;
    const known = this.headings[owner];
    if (known?.health === health && known.armor === armor && known.fatigue === fatigue && known.deck === deck) {
      return known.line;
    }
    const line = print(player);
    this.headings[owner] = { health, armor, fatigue, deck, line };
    return line;
  }

  /** What `print` gives for the card. */
  lineOf<Shown extends HandCard>(
    shown: Shown,
    combat: boolean,
    print: (shown: Shown, combat: boolean) => string,
  ): string {
    const known = this.places[shown.id % PLACES];
    if (known && shows(known, shown)) return known.line;
    const line = print(shown, combat);
    const figures = shown.type === "minion" ? figuresOf(shown) : undefined;
    this.places[shown.id % PLACES] = { id: shown.id, card: shown.card, figures, line };
    return line;
  }
}

export const knownLines = perGame((): KnownLines => new KnownLines());
