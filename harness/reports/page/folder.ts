import type { PageData } from "../page-data.js";

/** The run's folder as a shell finds it. A page that is opened from a disk knows where it lies now. */
export function folderOf({ folder }: PageData): string {
  // The rig runs only on POSIX systems, where a path of Windows leads nowhere.
  const isOnDisk = location.protocol === "file:" && location.host === "" && !/^\/\w:/.test(location.pathname);
  return isOnDisk
    ? decodeURIComponent(location.pathname.replace(/\/[^/]*$/, "").replace(/%(?![\da-f]{2})/gi, "%25"))
    : folder;
}
