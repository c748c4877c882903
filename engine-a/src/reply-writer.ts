// The bytes of one reply: what `JSON.stringify` would give, as UTF-8 (CLI-3).
// Most lines of a frame are those of the frame before, so their bytes are copied and not escaped again.

const FIRST_SIZE = 1 << 18;
const MAX_KEPT_SIZE = 1 << 24;
/** UTF-8 takes at most this many bytes for each unit of a string. */
const MAX_BYTES_PER_UNIT = 3;

const LF = 0x0a;
const SPACE = 0x20;
const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const LETTER_N = 0x6e;

/** Each reply is written over the one before, because fresh memory is slow to touch. */
let kept: Buffer | undefined;

/** A line of a frame, and where its bytes stand. They include the line break before it. */
interface Written {
  line: string;
  start: number;
  end: number;
}

export class ReplyWriter {
  private bytes: Buffer = kept ?? Buffer.allocUnsafe(FIRST_SIZE);
  private end = 0;
  /** The line that last stood at each place of a frame. */
  private readonly written: Written[] = [];

  private makeRoom(count: number): void {
    if (this.end + count <= this.bytes.length) return;
    const larger = Buffer.allocUnsafe(2 * (this.end + count));
    this.bytes.copy(larger, 0, 0, this.end);
    this.bytes = larger;
  }

  writeJson(json: string): void {
    this.makeRoom(MAX_BYTES_PER_UNIT * json.length);
    this.end += this.bytes.write(json, this.end);
  }

  /** For a few ASCII characters, this is faster than `writeJson`. */
  writePunctuation(marks: string): void {
    this.makeRoom(marks.length);
    for (let at = 0; at < marks.length; at++) this.bytes[this.end++] = marks.charCodeAt(at);
  }

  /** Writes the lines, joined by LF, as one JSON string. */
  writeFrame(lines: string[]): void {
    this.writePunctuation('"');
    let place = 0;
    while (place < lines.length) {
      if (this.isWritten(lines, place)) place = this.copyLines(lines, place);
      else this.writeLine(lines[place], place++);
    }
    this.writePunctuation('"');
  }

  private isWritten(lines: string[], place: number): boolean {
    return place < lines.length && place < this.written.length && this.written[place].line === lines[place];
  }

  /** Escapes an ASCII line byte by byte, which is faster than `JSON.stringify`. Returns false if it cannot. */
  private writeAscii(line: string): boolean {
    // The plain bytes go behind the room that the escaped ones may need.
    this.makeRoom((2 + MAX_BYTES_PER_UNIT) * line.length);
    const { bytes } = this;
    const plain = this.end + 2 * line.length;
    if (bytes.write(line, plain) !== line.length) return false;
    let { end } = this;
    for (let at = plain, stop = plain + line.length; at < stop; at++) {
      let byte = bytes[at];
      if (byte < SPACE) {
        if (byte !== LF) return false;
        bytes[end++] = BACKSLASH;
        byte = LETTER_N;
      } else if (byte === QUOTE || byte === BACKSLASH) bytes[end++] = BACKSLASH;
      bytes[end++] = byte;
    }
    this.end = end;
    return true;
  }

  private writeLine(line: string, place: number): void {
    const start = this.end;
    if (place > 0) this.writePunctuation("\\n");
    if (!this.writeAscii(line)) this.writeJson(JSON.stringify(line).slice(1, -1));
    this.written[place] = { line, start, end: this.end };
  }

  /** Copies as many lines from `first` on as stand written in one piece, and returns the place after them. */
  private copyLines(lines: string[], first: number): number {
    const { start } = this.written[first];
    const distance = this.end - start;
    let end = start;
    let place = first;
    while (this.isWritten(lines, place) && this.written[place].start === end) {
      const written = this.written[place++];
      end = written.end;
      // The next frame copies from this one, where all its lines stand together.
      written.start += distance;
      written.end += distance;
    }
    this.makeRoom(end - start);
    this.bytes.copyWithin(this.end, start, end);
    this.end += end - start;
    return place;
  }

  /** The reply with its LF. The bytes last only until the next reply is begun. */
  finish(): Buffer {
    this.writePunctuation("\n");
    if (this.bytes.length <= MAX_KEPT_SIZE) kept = this.bytes;
    return this.bytes.subarray(0, this.end);
  }
}
