/** They keep a mark and a text's length apart from the number that each is. */
const [AS_MARK, AS_TEXT] = [0x5bd1e995, 0x27d4eb2f];

/** The hash and the rough length of data's text, without making that text. */
export class Digest {
  hash = 0;
  size = 0;

  /** A small number that stands for a part of the data's shape. */
  addMark(mark: number): void {
    this.hash = mixed(this.hash, mark) ^ AS_MARK;
    this.size += 4;
  }

  addPrimitive(value: unknown): void {
    if (typeof value === "string") this.#addText(value);
    else if (value === undefined) this.addMark(0);
    else if (typeof value === "number" && Object.is(value | 0, value)) {
      this.hash = mixed(this.hash, value);
      this.size += 4;
    } else this.#addText(`\0${typeof value} ${value}`);
  }

  addJson(value: unknown): this {
    if (typeof value !== "object" || value === null) this.addPrimitive(value);
    else if (Array.isArray(value)) {
      this.addMark(value.length + 1);
      for (let i = 0; i < value.length; i++) this.addJson(value[i]);
    } else {
      const keys = Object.keys(value);
      this.addMark(-1 - keys.length);
      for (const key of keys) this.addJson(key).addJson(value[key as keyof object]);
    }
    return this;
  }

  #addText(text: string): void {
    let hash = mixed(this.hash, text.length) ^ AS_TEXT;
    for (let i = 0; i < text.length; i++) hash = mixed(hash, text.charCodeAt(i));
    this.hash = hash;
    this.size += text.length;
  }
}

function mixed(hash: number, part: number): number {
  return (Math.imul(hash ^ (hash >>> 15) ^ part, 0x9e3779b1) + 1) | 0;
}
