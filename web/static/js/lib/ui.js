export * from "../../vendor/htm-preact/standalone.module.js";

/** The class attribute for those of `names` that are not false or empty. */
export const classes = (...names) => names.filter(Boolean).join(" ");
