package sqlite

// The layout
//
// The file is in WAL mode, and every commit is synced. Writes that are waiting are
// committed together, so that they share one fsync.
//
// The journal's commits are stored in order of arrival, each pointing at its
// session's previous one. A bookmark every 64 steps lets a page of history begin
// anywhere. The index and the registry are ordinary tables.
