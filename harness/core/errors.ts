/** The rig cannot do its job, for a reason that the user can mend. Printed without a stack; exit 2. */
export class UserError extends Error {
  override name = "UserError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
