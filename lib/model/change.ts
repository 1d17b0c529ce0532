/** A moment at which someone changed something, such as a pool's settings. */
export type Change = { id: string; at: number; note: string };

/** How much time on each side of a change can be compared. */
export const LONGEST_COMPARED_SECONDS = 3600;
export const DEFAULT_COMPARED_SECONDS = 600;
