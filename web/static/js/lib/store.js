import { useLayoutEffect, useState } from "./ui.js";

/** One value for the whole page. A component that calls `use` is drawn again when it changes. */
export function createStore(value) {
  const listeners = new Set();
  return {
    get: () => value,
    set(next) {
      value = next;
      for (const listener of listeners) listener(next);
    },
    use() {
      const [, listener] = useState(value);
      useLayoutEffect(() => {
        listeners.add(listener);
        return () => listeners.delete(listener);
      }, []);
      return value;
    },
  };
}
