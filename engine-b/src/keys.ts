import { type Definition, isAssembled } from "./cards/definition.js";
import { type Lot, lastLot, NO_CARDS } from "./cards/registry.js";
import { Thing, Word } from "./grid/layout.js";
import { detailOf, kindOf } from "./grid/words.js";
import { isObject } from "./input/fields.js";
import { type Choice, choice, machine } from "./machine/stack.js";
import { jsonPhrase, type Phrase, packedPhrase, put } from "./print/writer.js";
import { Entity, Reg, Seat, Zone } from "./state/layout.js";
import { columns, type Setup, setup, TABLE_WORDS } from "./state/memory.js";
import { firstHandSeat, hasPower } from "./state/table.js";

const { stack } = machine;
const {
  attack,
  health,
  fullHealth,
  armor,
  reg,
  attackBonus,
  healthBonus,
  fatigue,
  zone,
  marked,
  states,
  attacksMade,
  seatOf,
  seated,
  rows,
  rowLength,
  handSize,
  deckSize,
  things,
  memory,
  definition,
} = columns;

// CLI-6: a key is a 128-bit hash of the position, with seats in place of entities and ids.

type Digest = readonly [number, number, number, number];

function rotate(value: number, bits: number): number {
  return (value << bits) | (value >>> (32 - bits));
}

function avalanche(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/** Four lanes in the manner of MurmurHash3, each fed every word and its neighbour. Not for adversaries. */
class Hash {
  private readonly lanes = [0x243f6a88, 0x13198a2e, 0x299f31d0, 0x082efa98];

  word(value: number): void {
    const { lanes } = this;
    lanes[0] = (Math.imul(rotate(lanes[0] ^ value, 15), 0x239b961b) + lanes[1]) | 0;
    lanes[1] = (Math.imul(rotate(lanes[1] ^ value, 16), 0xab0e9789) + lanes[2]) | 0;
    lanes[2] = (Math.imul(rotate(lanes[2] ^ value, 17), 0x38b34ae5) + lanes[3]) | 0;
    lanes[3] = (Math.imul(rotate(lanes[3] ^ value, 18), 0xa1e38b93) + lanes[0]) | 0;
  }

  /** Any whole number up to 2^53 in size. */
  figure(value: number): void {
    this.word(value | 0);
    this.word(Math.floor(value / 2 ** 32) | 0);
  }

  words(values: ArrayLike<number>, count: number): void {
    this.word(count);
    for (let index = 0; index < count; index++) this.word(values[index]);
  }

  finish(): Digest {
    for (let round = 0; round < 4; round++) this.word(round);
    const { lanes } = this;
    return [avalanche(lanes[0]), avalanche(lanes[1]), avalanche(lanes[2]), avalanche(lanes[3])];
  }
}

/** A text that is the same for two JSON values exactly when they are equal. */
function canonical(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => JSON.stringify(key) + canonical(value[key]))}}`;
}

/** The digest of some JSON that describes an object, worked out once for each object. */
function digester<Described extends object>(
  describe: (described: Described) => unknown,
): (described: Described) => Digest {
  const digests = new WeakMap<Described, Digest>();
  return (described) => {
    let digest = digests.get(described);
    if (!digest) {
      const text = canonical(describe(described));
      const hash = new Hash();
      for (let index = 0; index < text.length; index++) hash.word(text.charCodeAt(index));
      digest = hash.finish();
      digests.set(described, digest);
    }
    return digest;
  };
}

const cardDigest = digester((card: Definition) => [
  card.name,
  card.type,
  card.cost,
  card.attack,
  card.health,
  card.split,
  card.text,
]);
/** The grid's shape, the whole decks and the level's options. */
const setupDigest = digester((fixed: Setup) => fixed);

const lotDigests = new WeakMap<Lot, readonly number[]>([[NO_CARDS, [0, 0, 0, 0]]]);

function addEntry(sum: number[], card: Definition, sign: number): void {
  const hash = new Hash();
  hash.words(cardDigest(card), 4);
  hash.word(Number(isAssembled(card)));
  for (const [lane, value] of hash.finish().entries()) sum[lane] = (sum[lane] + sign * value) | 0;
}

/** A sum over the registered cards, so it does not depend on how they came to be registered. */
function registryDigest(): readonly number[] {
  const unknown: Lot[] = [];
  let known = lastLot;
  for (; !lotDigests.has(known); known = known.parent as Lot) unknown.push(known);
  let digest = lotDigests.get(known) as readonly number[];
  for (const lot of unknown.reverse()) {
    const sum = [...digest];
    for (const card of lot.cards) addEntry(sum, card, 1);
    for (const card of lot.replaced) if (card) addEntry(sum, card, -1);
    lotDigests.set(lot, sum);
    digest = sum;
  }
  return digest;
}

function hashCards(hash: Hash, firstSeat: number, count: number): void {
  hash.word(count);
  for (let seat = firstSeat; seat < firstSeat + count; seat++) {
    const card = seated[seat];
    hash.words(cardDigest(definition[card]), 4);
    hash.figure(attack[card]);
    hash.figure(health[card]);
    hash.figure(fullHealth[card]);
    hash.word(attackBonus[card]);
    hash.word(healthBonus[card]);
    // The definition and the Silenced bit together tell the keywords that have no State.
    hash.word(marked[card] | (states[card] << 8) | (attacksMade[card] << 16));
  }
}

function hashPlayer(hash: Hash, player: number): void {
  hash.figure(health[player]);
  hash.figure(armor[player]);
  hash.word(fatigue[player]);
  // With the setup's digest, a deck's size tells its cards.
  hash.word(deckSize[player]);
  hashCards(hash, firstHandSeat(player), handSize[player]);
  hashCards(hash, Seat.Power + player, Number(hasPower(player)));
  hash.word(rowLength[player]);
  for (let place = 0; place < rowLength[player]; place++) hash.word(seatOf[rows[player][place]]);
}

function hashThings(hash: Hash): void {
  const count = reg[Reg.Things];
  hash.word(count);
  for (let index = 0; index < count; index++) {
    const thing = things[index];
    const toSeat = kindOf(thing) === Word.Minion ? seatOf[detailOf(thing)] - detailOf(thing) : 0;
    hash.word(thing + (toSeat << Thing.DetailShift));
  }
}

/** Paused positions need not have equal keys, so all that the machine may read goes in as it stands. */
function hashPause(hash: Hash, { kind, options }: Choice): void {
  hash.words(memory, TABLE_WORDS);
  hash.words(stack, reg[Reg.Top]);
  hash.word(kind);
  hash.words(options, options.length);
  for (let entity: number = Entity.FirstCard; entity < Entity.Nobody; entity++) {
    const isRead = zone[entity] === Zone.Marker || entity === reg[Reg.Played];
    if (isRead) hash.words(cardDigest(definition[entity]), 4);
  }
}

/** Four nibbles as four of the letters a to p. */
function letters(bits: number): number {
  return 0x61616161 + ((bits & 0xf) | ((bits & 0xf0) << 4) | ((bits & 0xf00) << 8) | ((bits & 0xf000) << 12));
}

function positionKey(): Phrase {
  const hash = new Hash();
  hash.word(reg[Reg.Status]);
  hash.word(reg[Reg.Active]);
  hash.word(reg[Reg.Random]);
  hash.words(setupDigest(setup), 4);
  hash.words(registryDigest(), 4);
  hashPlayer(hash, 0);
  hashPlayer(hash, 1);
  hashCards(hash, Seat.FirstMinion, reg[Reg.Minions]);
  hashThings(hash);
  if (choice) hashPause(hash, choice);
  const key: number[] = [];
  for (const lane of hash.finish()) key.push(letters(lane), letters(lane >> 16));
  return packedPhrase(key);
}

const [KEYS, BETWEEN, END_OF_LIST, UNWANTED] = [',"keys":["', '","', '"]', ""].map(jsonPhrase);

/** The `keys` field of a reply, which follows all the frames. */
export class KeyList {
  private readonly keys: Phrase[] = [];

  /** Adds the key of the position in memory. */
  add(wanted: boolean): void {
    this.keys.push(wanted ? positionKey() : UNWANTED);
  }

  put(): void {
    for (let index = 0; index < this.keys.length; index++) {
      put(index === 0 ? KEYS : BETWEEN);
      put(this.keys[index]);
    }
    put(END_OF_LIST);
  }
}
