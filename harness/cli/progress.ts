export interface ProgressBar {
  update(done: number, note?: string): void;
  /** Takes the bar off the screen until the next update, so that text can be printed. */
  clear(): void;
}

/** Shown only on a terminal. Without a total it is a counter. */
export async function progressBar(unit: string, total?: number): Promise<ProgressBar> {
  if (!process.stderr.isTTY) return { update() {}, clear() {} };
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

const LINE_EVERY_MS = 5000;

/** For a log, where a bar cannot be drawn. */
export function progressLines(unit: string): ProgressBar {
  let toldAt = performance.now();
  return {
    update(done, note = "") {
      if (performance.now() - toldAt < LINE_EVERY_MS) return;
      toldAt = performance.now();
      console.error(`${done} ${unit}, ${note}`);
    },
    clear() {},
  };
}
