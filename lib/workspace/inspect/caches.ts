/** What a build or a package manager can make again. A name counts only where git ignores it. */
export const CACHES = `node_modules bower_components .pnpm-store .npm .venv venv .tox .nox __pycache__ *.pyc *.egg-info
  .pytest_cache .mypy_cache .ruff_cache .hypothesis target dist build out obj _build .build .next .nuxt .output .svelte-kit
  .astro .angular .vite .turbo .parcel-cache .cache .gradle .dart_tool .zig-cache zig-out .stack-work dist-newstyle
  DerivedData coverage .coverage htmlcov .nyc_output .eslintcache *.tsbuildinfo *.o *.class .DS_Store Thumbs.db
  next-env.d.ts .husky/_ .yarn/cache .yarn/unplugged .yarn/install-state.gz`.split(/\s+/);

export const CACHE_TAG = 'CACHEDIR.TAG';

/** `changes` adds names, or with `!` takes them off. A name is the end of a path, and may begin with `*`. */
export function cacheMatcher(changes: readonly string[]): (path: string) => boolean {
  const names = new Set(CACHES);
  for (const change of changes) {
    if (change.startsWith('!')) names.delete(change.slice(1));
    else names.add(change);
  }
  const endings = [...names].map((name) => (name.startsWith('*') ? name.slice(1) : `/${name}`));
  return (path) => endings.some((ending) => `/${path}`.endsWith(ending));
}
