import { useLayoutEffect, useMemo, useState } from "./ui.js";

/** Whether a media query holds, now and as the screen turns. */
export function useMedia(query) {
  const media = useMemo(() => matchMedia(query), [query]);
  const [, changed] = useState();
  useLayoutEffect(() => {
    media.addEventListener("change", changed);
    return () => media.removeEventListener("change", changed);
  }, [media]);
  return media.matches;
}
