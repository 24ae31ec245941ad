export const DAY_MS = 24 * 60 * 60 * 1000;

export const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** For code that cannot wait for a promise. */
export const sleepNow = (ms: number) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

export const now = (): string => new Date().toISOString();
