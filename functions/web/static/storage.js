// What this browser keeps between visits. It may refuse to keep anything.

// The 1 is the version of what is stored.
const STORE = "parlor.1.";

function guarded(task, otherwise) {
  try {
    return task();
  } catch {
    return otherwise;
  }
}

export const recall = (key) => guarded(() => localStorage.getItem(STORE + key), null);

export const recallJSON = (key) => guarded(() => JSON.parse(recall(key)), null);

/** Reports whether the browser allowed it. */
export const remember = (key, value) => guarded(() => !localStorage.setItem(STORE + key, value), false);

export const forget = (key) => guarded(() => localStorage.removeItem(STORE + key));

/** Lists what follows a prefix in each key that has it. */
export function keysAfter(prefix) {
  const start = STORE + prefix;
  return guarded(() => Object.keys(localStorage), []).filter((key) => key.startsWith(start)).map((key) => key.slice(start.length));
}
