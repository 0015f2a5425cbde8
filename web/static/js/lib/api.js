import { createStore } from "./store.js";
import { useLayoutEffect, useMemo, useState } from "./ui.js";

const PATIENCE_MS = 10_000;

/** The seat whose secrets this page shows, or null. The table checks that this device holds it. */
export const seatInUse = createStore(null);

/** While the owner's code is being asked for: `{answered, done(given)}`. */
export const ownerWanted = createStore(null);

export function withSeat(url, seat = seatInUse.get()) {
  return seat === null ? url : `${url}${url.includes("?") ? "&" : "?"}seat=${seat}`;
}

export const get = (url) => request(url);

export const post = (url, body, seat) =>
  request(url, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body), seat });

export const command = (body, seat) => post("/api/commands", body, seat);

/** Fails with a sentence that can be shown as it is, and the answer's `status`. The options are `fetch`'s. */
export async function request(url, { seat, patience = PATIENCE_MS, ...options } = {}) {
  const response = await fetch(withSeat(url, seat), { ...options, signal: AbortSignal.timeout?.(patience) }).catch(
    () => {
      throw new Error("The table does not answer. Check the Wi-Fi, then try again.");
    },
  );
  const answer = await response.json().catch(() => null);
  if (response.ok) return answer;
  if (answer?.needs === "owner" && (await askForOwner())) return request(url, { seat, patience, ...options });
  const error = new Error(answer?.error ?? `The table answered with error ${response.status}.`);
  throw Object.assign(error, { status: response.status });
}

/** Whether the owner's code was given. Requests that want it at once share one question. */
export function askForOwner() {
  if (!ownerWanted.get()) {
    const question = {};
    question.answered = new Promise((resolve) => {
      question.done = (given) => {
        ownerWanted.set(null);
        resolve(given);
      };
    });
    ownerWanted.set(question);
  }
  return ownerWanted.get().answered;
}

/**
 * The latest answer as `{url, data, error}`, asked for again whenever `version` changes.
 * One request is out at a time, so while `url` is changing the answer may be for an earlier one.
 */
export function useAnswer(url, version) {
  const [answer, setAnswer] = useState({});
  const line = useMemo(() => ({ wanted: null, busy: false }), []);

  async function ask() {
    line.busy = true;
    while (line.wanted) {
      const asked = line.wanted;
      line.wanted = null;
      await get(asked).then(
        (data) => setAnswer({ url: asked, data }),
        (error) => setAnswer({ url: asked, error: error.message }),
      );
    }
    line.busy = false;
  }

  useLayoutEffect(() => {
    line.wanted = url;
    if (!url) setAnswer({});
    if (!line.busy) ask();
  }, [url, version]);
  return url ? answer : {};
}
