// Waiting that a signal can end.

/** One listener for each signal, since Node.js warns of a leak once eleven requests share it. */
const reactions = /** @type {WeakMap<AbortSignal, Set<() => void>>} */ (new WeakMap());

/**
 * Settles as `work` does, unless the signal comes first: then it calls `abandon`, and rejects with the signal's reason.
 * @template T @param {AbortSignal | undefined} signal @param {() => Promise<T>} work @param {() => void} abandon
 * @returns {Promise<T>}
 */
export async function unlessAborted(signal, work, abandon) {
  if (!signal) return work();
  signal.throwIfAborted();
  const all = reactions.get(signal) ?? new Set();
  if (!reactions.has(signal)) signal.addEventListener("abort", () => all.forEach((react) => react()));
  reactions.set(signal, all);
  return new Promise((resolve, reject) => {
    const react = () => (reject(signal.reason), abandon());
    all.add(react);
    work()
      .finally(() => all.delete(react))
      .then(resolve, reject);
  });
}
