import { createStore } from "./store.js";

const read = () => location.hash.split("/").slice(1);
const store = createStore(read());
addEventListener("hashchange", () => store.set(read()));

/** The parts of the address after `#/`. */
export const useRoute = store.use;

export function go(path, { replace = false } = {}) {
  if (replace) location.replace(`#${path}`);
  else location.assign(`#${path}`);
  store.set(read());
}
