/** What the page says of one step of a case, and which texts it holds against each other there. */
import { listed } from "../../core/words.js";
import type { Column, ShownCase } from "../page-data.js";

export interface Pane {
  column: Column;
  /** The index of the frame that it shows. Without one, `absent` says why. */
  frame?: number;
  absent?: string;
  /** The place of the pane that its text is held against. */
  against?: number;
  /** Whether its marks show something wrong. Otherwise they only show where the other pane differs. */
  isLoud: boolean;
  remark?: string;
}

export interface Step {
  fails: boolean;
  note: string;
  panes: Pane[];
}

export const textOf = ({ column, frame }: Pane): string | undefined => column.frames[frame ?? -1];

export function stepOf(shown: ShownCase, step: number): Step {
  const { steps, index, message, columns, against, offending } = shown;
  const failing = index ?? steps.length;
  const fails = step === failing;
  const panes = columns.map((column) => paneOf(column, step, fails));
  const faults = columns.filter(({ isFault }) => isFault).length;
  // A refusal is an answer too, but only where it happens.
  const answerOf = (pane: Pane): string | undefined =>
    textOf(pane) ?? (fails && !pane.column.isFault ? pane.column.instead?.split("\n")[0] : undefined);
  const answering = panes.filter((pane) => answerOf(pane) !== undefined);
  const camps = [...new Set(answering.map(answerOf))].map((text) => answering.filter((one) => answerOf(one) === text));
  const majority = camps.find(({ length }) => against === "each other" && length > answering.length / 2);
  // Frames that an oracle holds together may differ in what it does not look at, and an earlier difference is a known one.
  const isLoud =
    against === "an oracle"
      ? fails && !offending?.length && columns.some(({ related }) => related)
      : step >= (index ?? 0);
  for (const camp of camps.length > 1 ? camps : []) {
    const [other] = majority && camp !== majority ? majority : (camps.find((one) => one !== camp) as Pane[]);
    for (const pane of camp) {
      Object.assign(pane, { against: panes.indexOf(other), isLoud: isLoud && camp !== majority });
      if (against === "each other" && answering.length > 2) pane.remark = remarkOn(pane, camp, majority);
    }
  }
  // Each of two crashes may have come at a step of its own.
  const known = faults > 1 ? "Has failed by this step" : "Fails here";
  const where = index === undefined ? "Has failed by the end, at a step that is not known" : known;
  return { fails, panes, note: fails ? `${where}: ${message}` : noteOn(panes, camps.length, isLoud) };
}

function paneOf(column: Column, step: number, fails: boolean): Pane {
  const { instead, isFault = false, related } = column;
  if (instead !== undefined)
    return { column, isLoud: fails && isFault, absent: fails ? instead : "No frames: it gave none for this case." };
  const frame = related ? related.places[step] : step;
  if (frame === undefined) return { column, isLoud: false, absent: "None of its frames answers to this step." };
  if (frame >= column.frames.length) return { column, isLoud: fails, absent: "No frame: it ends before this step." };
  return { column, frame, isLoud: false, remark: related && (frame === 0 ? "at its start" : `at its step ${frame}`) };
}

function remarkOn(pane: Pane, camp: Pane[], majority?: Pane[]): string | undefined {
  const others = camp.filter((one) => one !== pane).map(({ column }) => column.name);
  if (others.length > 0) return `agrees with ${listed(others)}`;
  return majority ? "the odd one out" : "agrees with none";
}

function noteOn(panes: Pane[], camps: number, isLoud: boolean): string {
  const absent = panes.filter((pane) => textOf(pane) === undefined);
  const names = listed(absent.map(({ column }) => column.name));
  const without = absent.length > 0 ? `There is no frame of ${names} at this step. ` : "";
  if (camps > 1) return `${without}These differ${isLoud ? "" : ", but that is not the finding"}.`;
  if (absent.length === 0) return "No difference at this step.";
  return `${without}${panes.length - absent.length > 1 ? "The others agree." : "Nothing is compared here."}`;
}
