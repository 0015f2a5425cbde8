import { useLayoutEffect, useState } from "./ui.js";

const RETRY_MS = 1000;
// The server ends every stream now and then, and so short a gap is no news.
const GRACE_MS = 2000;
// A phone that has left the Wi-Fi is told nothing, so after a long silence the page asks again.
const SILENCE_MS = 45_000;

/** The table's latest `view` and `demo` events. A hidden page holds no connection, as a browser allows only six. */
export function useStream() {
  const [state, setState] = useState({ view: null, demo: null, connected: true });

  useLayoutEffect(() => {
    let source, retry, grace;
    const update = (changes) => setState((before) => ({ ...before, ...changes }));

    function close() {
      source?.close();
      clearTimeout(retry);
    }

    function reopenIn(delay) {
      clearTimeout(retry);
      retry = setTimeout(open, delay);
    }

    function hear(event) {
      clearTimeout(grace);
      grace = null;
      reopenIn(SILENCE_MS);
      update({ [event.type]: JSON.parse(event.data), connected: true });
    }

    function open() {
      close();
      if (document.hidden) return;
      grace ??= setTimeout(() => update({ connected: false }), GRACE_MS);
      source = new EventSource("/api/events");
      reopenIn(SILENCE_MS);
      source.addEventListener("view", hear);
      source.addEventListener("demo", hear);
      source.addEventListener("error", () => {
        close();
        reopenIn(RETRY_MS);
      });
    }

    open();
    document.addEventListener("visibilitychange", open);
    addEventListener("online", open);
    return () => {
      close();
      document.removeEventListener("visibilitychange", open);
      removeEventListener("online", open);
    };
  }, []);
  return state;
}
