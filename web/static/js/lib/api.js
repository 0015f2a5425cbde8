import { useLayoutEffect, useMemo, useState } from "./ui.js";

const PATIENCE_MS = 10_000;

export const get = (url) => request(url);

export const post = (url, body) =>
  request(url, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });

export const command = (body) => post("/api/commands", body);

/** Fails with a sentence that can be shown as it is. */
async function request(url, options) {
  const response = await fetch(url, { ...options, signal: AbortSignal.timeout?.(PATIENCE_MS) }).catch(() => {
    throw new Error("The table does not answer. Check the Wi-Fi, then try again.");
  });
  const answer = await response.json().catch(() => null);
  if (!response.ok) throw new Error(answer?.error ?? `The table answered with error ${response.status}.`);
  return answer;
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
