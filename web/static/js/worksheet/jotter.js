import { post } from "../lib/api.js";
import { complain } from "../parts/toast.js";
import { keepDraft, keptDraft } from "./drafts.js";

const RETRY_MS = 1000;
const REFUSED = [400, 413, 422];
const GONE = 409;

/** A later drop of the same ghost, or later text in the same control, makes an unsent one pointless. */
const overtakes = (next, last) =>
  ["drop", "enter"].includes(next.kind) && ["kind", "piece", "control"].every((key) => next[key] === last?.[key]);

/**
 * The conversation about one worksheet. Gestures go in order, one at a time, each with the draft that the one before
 * gave. Asking changes nothing at the table, so a request that gets no answer is simply sent again.
 */
export class Jotter {
  /** The latest answer. */
  sheet = null;
  /** Where the work is on the board: at the ghost that was last moved, or else the first. */
  focus = null;
  /** Why there is no answer, while there is none. */
  trouble = "";
  /** The text or selection that is under the fingers, as `{control, value}`. No answer replaces it. */
  typed = null;
  #draft;
  #waiting = [];
  #sending = null;
  #closed = false;
  #failures = 0;

  constructor(id, onChange) {
    Object.assign(this, { id, onChange });
    this.#draft = keptDraft(id);
  }

  refresh() {
    if (!this.#waiting.length) this.#enqueue({ gesture: null });
  }

  /** A `passing` gesture is part of a drag or of typing, so a refusal of it is no news. */
  jot(gesture, { passing = false } = {}) {
    if (overtakes(gesture, this.#waiting.at(-1)?.gesture)) this.#waiting.pop();
    if (gesture.kind === "enter") {
      this.typed = gesture;
      this.onChange();
    }
    this.#enqueue({ gesture, passing });
  }

  /** The sheet once every gesture so far is answered; null if one of them fails. */
  async settled() {
    const failures = this.#failures;
    while (this.#sending) await this.#sending;
    return this.#closed || this.#failures > failures ? null : this.sheet;
  }

  close() {
    this.#closed = true;
  }

  /** The draft has been submitted. */
  finish() {
    keepDraft(this.id, null);
  }

  #enqueue(request) {
    this.#waiting.push(request);
    this.#sending ??= this.#sendAll();
  }

  async #sendAll() {
    // Not before `#sending` has been set, or this could not clear it.
    await null;
    while (this.#waiting.length && !this.#closed) {
      const request = this.#waiting.shift();
      const { gesture, passing } = request;
      await post("/api/worksheet", { worksheet: this.id, draft: this.#draft, gesture }).then(
        (sheet) => this.#take(sheet),
        (error) => this.#fail(request, error),
      );
      const typingOn = gesture?.kind === "enter" && passing;
      if (gesture && !typingOn && !this.#waiting.some((each) => each.gesture?.kind === "enter")) this.typed = null;
      this.onChange();
    }
    this.#sending = null;
  }

  #take(sheet) {
    const stance = ({ id, at, heading }) => [id, at, heading].join();
    const before = this.sheet?.ghosts.map(stance) ?? [];
    this.focus = sheet.ghosts.find((ghost) => !before.includes(stance(ghost)))?.at ?? this.focus;
    [this.sheet, this.#draft, this.trouble] = [sheet, sheet.draft, ""];
    if (!this.#closed) keepDraft(this.id, sheet.draft);
  }

  async #fail(request, error) {
    this.#failures += 1;
    if (error.status === GONE) {
      // The view that says so is on its way.
      this.#waiting = [];
    } else if (!REFUSED.includes(error.status)) {
      this.trouble = error.message;
      this.onChange();
      // An error that the table did answer with might come again for ever.
      if (error.status && error.status !== 503) return;
      this.#waiting.unshift(request);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    } else if (request.gesture) {
      if (!request.passing) complain(error);
      this.refresh();
    } else if (this.#draft) {
      this.#draft = null;
      keepDraft(this.id, null);
      this.#waiting.unshift(request);
    } else this.trouble = error.message;
  }
}
