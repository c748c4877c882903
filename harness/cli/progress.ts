export interface ProgressBar {
  update(done: number, note?: string): void;
  /** Takes the bar off the screen until the next update, so that text can be printed. */
  clear(): void;
}

/** In a log, the first line comes after this long. Each wait is then twice the last, up to the longest. */
const FIRST_LINE_MS = 10_000;
const LONGEST_WAIT_MS = 300_000;

/** A bar on a terminal, and a line now and then in a log. Without a total it is a counter. */
export async function progressBar(unit: string, total?: number): Promise<ProgressBar> {
  if (!process.stderr.isTTY) return progressLines(unit, total);
  const { default: progress } = await import("cli-progress");
  const format =
    total === undefined
      ? `{value} ${unit}, {duration_formatted} {note}`
      : `{bar} {value}/{total} ${unit}, {eta_formatted} left {note}`;
  const bar = new progress.SingleBar(
    { format, clearOnComplete: true, linewrap: true, etaBuffer: 500, barsize: 30 },
    progress.Presets.shades_classic,
  );
  let shown = false;
  return {
    update(done, note = "") {
      if (shown) bar.update(done, { note });
      else bar.start(total ?? Number.MAX_SAFE_INTEGER, done, { note });
      shown = true;
    },
    clear() {
      bar.stop();
      shown = false;
    },
  };
}

function progressLines(unit: string, total?: number): ProgressBar {
  const startedAt = performance.now();
  let [waitMs, dueAt] = [FIRST_LINE_MS, startedAt + FIRST_LINE_MS];
  return {
    update(done, note = "") {
      const now = performance.now();
      if (now < dueAt) return;
      waitMs = Math.min(2 * waitMs, LONGEST_WAIT_MS);
      dueAt = now + waitMs;
      console.error(
        `${done}${total === undefined ? "" : ` of ${total}`} ${unit} after ${Math.round((now - startedAt) / 1000)} s ${note}`.trimEnd(),
      );
    },
    clear() {},
  };
}
