const KEY = "table-companion-caller";
const RENEW_MS = 1000;
const LAPSE_MS = 2500;

/** One laptop often shows both the table and the projector's page. Only the page that has the floor speaks. */
export function askForFloor() {
  const page = Math.random();
  const holder = () => JSON.parse(localStorage.getItem(KEY));

  function held() {
    try {
      const other = holder();
      if (other && other.page !== page && Math.abs(Date.now() - other.time) < LAPSE_MS) return false;
      if (!document.hidden) localStorage.setItem(KEY, JSON.stringify({ page, time: Date.now() }));
    } catch {
      // With no storage, every page speaks.
    }
    return true;
  }

  function yieldIt() {
    try {
      if (holder()?.page === page) localStorage.removeItem(KEY);
    } catch {
      // Then nothing was stored.
    }
  }

  const renewal = setInterval(held, RENEW_MS);
  addEventListener("pagehide", yieldIt);
  held();
  return {
    held,
    leave() {
      clearInterval(renewal);
      removeEventListener("pagehide", yieldIt);
      yieldIt();
    },
  };
}
