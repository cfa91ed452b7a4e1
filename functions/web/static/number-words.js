// Numbers in words for a person.

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const ordinal = (n) => n + ({ one: "st", two: "nd", few: "rd" }[new Intl.PluralRules("en", { type: "ordinal" }).select(n)] ?? "th");
