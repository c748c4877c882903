const MOST_REMEMBERED = 500;

/** Most pieces of a frame stand in the next one too, so the latest readings are kept. Callers must not change them. */
export function remembering<T>(read: (text: string) => T): (text: string) => T {
  const readings = new Map<string, T>();
  return (text) => {
    let reading = readings.get(text);
    if (reading === undefined) {
      if (readings.size >= MOST_REMEMBERED) readings.clear();
      reading = read(text);
      readings.set(text, reading);
    }
    return reading;
  };
}
