// Names and numbers in words for a person.

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const ordinal = (n) => n + ({ one: "st", two: "nd", few: "rd" }[new Intl.PluralRules("en", { type: "ordinal" }).select(n)] ?? "th");

export const inWords = (name) => name.replaceAll("_", " ");
export const capitalized = (words) => words.replace(/^./, (first) => first.toUpperCase());
