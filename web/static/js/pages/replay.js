import { get, request, seatInUse } from "../lib/api.js";
import { go } from "../lib/route.js";
import { html, useEffect, useMemo, useState } from "../lib/ui.js";
import { Actions } from "../review/actions.js";
import { Review } from "../review/review.js";

// A step's picture is stored a little after the step.
const PICTURE_MS = 1500;
const REPORT_MS = 180_000;

/** The review of a match in this companion's log. */
export function Replay({ match, step, view }) {
  const url = `/api/matches/${encodeURIComponent(match)}`;
  const source = useMemo(
    () => ({
      story: (start, stop) => get(`${url}?start=${start}&stop=${stop}`),
      scene: (number) => get(`${url}/steps/${number}`),
      report: () => request(`${url}/report`, { patience: REPORT_MS }),
      picture: (number) => `${url}/steps/${number}/picture.jpg`,
    }),
    [url],
  );
  const entry = String(view.match?.id) === match ? view.match.entry : null;
  const [pictured, setPictured] = useState(null);
  useEffect(() => {
    const timer = view.tracking && setTimeout(() => setPictured(entry), PICTURE_MS);
    return () => clearTimeout(timer);
  }, [entry]);
  // Keyed by the seat, so that nothing fetched for one player stays when the phone is passed to the next.
  return html`<${Review} key=${seatInUse.use()} source=${source} version="${entry} ${pictured}" Actions=${Actions}
    step=${step} onStep=${(to) => go(`/matches/${match}/${to}`, { replace: true })}>
    <a class="button" href="#/matches">All matches</a>
  <//>`;
}
