// An import of node:fs would also load its streams, at every start.
const { readFileSync } = process.getBuiltinModule("node:fs");

type ErrorType = new (message: string) => Error;

/** Runs one file operation, and names the file if it fails. */
export function onFile<Result>(path: string, Failure: ErrorType, operation: () => Result): Result {
  try {
    return operation();
  } catch (error) {
    // A syntax error quotes the file, line breaks and all, which would part the cause from the file's name.
    throw new Failure(`${path}: ${(error as Error).message.replace(/\s*[\r\n]\s*/g, " ")}`);
  }
}

export function withoutByteOrderMark(text: string): string {
  return text.startsWith("\ufeff") ? text.slice(1) : text;
}

export function readJsonFile(path: string, Failure: ErrorType): unknown {
  return onFile(path, Failure, () => JSON.parse(withoutByteOrderMark(readFileSync(path, "utf8"))));
}
