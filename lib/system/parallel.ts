import { availableParallelism } from 'node:os';

/** Maps a few items at a time. After a failure nothing more starts, and what runs is awaited before it is thrown. */
export async function mapParallel<T, R>(items: readonly T[], action: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  const failures: unknown[] = [];
  const queue = items.entries();
  const worker = async () => {
    for (const [index, item] of queue) {
      if (failures.length > 0) return;
      try {
        results[index] = await action(item);
      } catch (error) {
        failures.push(error);
      }
    }
  };
  await Promise.all(Array.from({ length: Math.min(items.length, availableParallelism() * 2, 16) }, worker));
  if (failures.length > 0) throw failures[0];
  return results;
}

/** As `Promise.all`, but nothing is left running when it throws. */
export async function together<T extends readonly unknown[] | []>(
  tasks: T,
): Promise<{ [K in keyof T]: Awaited<T[K]> }> {
  await Promise.allSettled(tasks);
  return Promise.all(tasks);
}
