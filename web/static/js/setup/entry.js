import { get } from "../lib/api.js";
import { go } from "../lib/route.js";
import { useEffect, useState } from "../lib/ui.js";

/** Whether this table can be set up. One that has not been, and has no match on it, opens on set-up. */
export function useSetupEntry(view) {
  const [offered, setOffered] = useState(false);
  useEffect(() => {
    if (!view) return;
    get("/api/setup").then(
      (setup) => {
        setOffered(Boolean(setup));
        if (setup?.needed && !view.match && location.hash.length <= 2) go("/setup", { replace: true });
      },
      () => setOffered(true),
    );
  }, [Boolean(view)]);
  return offered;
}
