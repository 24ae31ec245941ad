// A database keeps its newest rows in side files. Without them, or with those of another database, it is corrupt or out of date.

/** The endings that SQLite and DuckDB use. */
const ENDINGS = ['-wal', '-shm', '-journal', '.wal'];
const SIDE_FILE = /(?<=[^/])(-wal|-shm|-journal|\.wal)$/;

/** The path of the database that a side file belongs to. Any other path stays as it is. */
export const databaseOf = (path: string): string => path.replace(SIDE_FILE, '');

/** A database and all the side files that it may have, given any of them. */
export const withSideFiles = (path: string): string[] => ['', ...ENDINGS].map((ending) => databaseOf(path) + ending);
