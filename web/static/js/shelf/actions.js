import { command, post, request } from "../lib/api.js";
import { go } from "../lib/route.js";
import { complain } from "../parts/toast.js";

const LARGEST_FILE = 64e6;
const IMPORT_PATIENCE_MS = 300_000;

export const resume = (match) => command({ type: "resume", match }).then(() => go("/"), complain);

/** Copies a match up to a step, and puts the copy on the table. */
export const playOn = (match, step) =>
  post(`/api/matches/${match}/steps/${step}/play-on`, {}).then(({ id }) => resume(id), complain);

export const rename = (match, name) => post(`/api/matches/${match}/name`, { name });

/** The match on the table is paused only once it is known that nothing else stands in the way. */
export async function remove(match) {
  const send = () => request(`/api/matches/${match}`, { method: "DELETE" });
  await send().catch(async (error) => {
    if (error.status !== 422) throw error;
    await command({ type: "resume", match: null });
    await send();
  });
}

/** Gives `{id, already}`. */
export async function importFile(file) {
  if (file.size > LARGEST_FILE) throw new Error(`A match's file has at most ${LARGEST_FILE / 1e6} MB.`);
  const headers = { "Content-Type": "application/json" };
  return request("/api/matches/import", { method: "POST", headers, body: file, patience: IMPORT_PATIENCE_MS });
}
