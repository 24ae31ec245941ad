/** One item for each key: the last, in the place of the first. */
export function uniqueBy<T, K extends keyof T>(items: T[], key: K): T[] {
  return [...new Map(items.map((item) => [item[key], item])).values()];
}

/** For `sort`: by a text field, the same in every locale. */
export const by =
  <K extends string>(key: K) =>
  (a: Record<K, string>, b: Record<K, string>): number =>
    a[key] < b[key] ? -1 : 1;
