const WHEN = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });

/** When a match began, for people. A Pi that has never been told the date starts in 1970. */
export function when(started) {
  const date = new Date(started);
  return date.getFullYear() > 1970 ? WHEN.format(date) : "Date unknown";
}
