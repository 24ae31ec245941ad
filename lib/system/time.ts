export const DAY_MS = 24 * 60 * 60 * 1000;

export const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

export const now = (): string => new Date().toISOString();
