// axeFaults describes the serious and critical faults that axe-core finds in a part of the page.
// Axe may not fetch the stylesheets again, since the console would show what the policy refuses.
async function axeFaults(part, options) {
  const { violations } = await axe.run(part, { resultTypes: ["violations"], preload: false, ...options });
  return violations
    .filter((rule) => ["serious", "critical"].includes(rule.impact))
    .map((rule) => `${rule.id}, in ${rule.nodes.length} places:` +
      rule.nodes.slice(0, 3).map((node) => `\n${node.target}\n${node.failureSummary}`).join(""));
}

const colourRules = ["color-contrast", "link-in-text-block"];

// structureFaults are those that no colour scheme changes.
function structureFaults() {
  return axeFaults(document, { rules: Object.fromEntries(colourRules.map((rule) => [rule, { enabled: false }])) });
}

// colourFaults first ends what is fading, whose colours would be measured half way.
function colourFaults() {
  for (const animation of document.getAnimations()) {
    if (animation.effect.getComputedTiming().endTime !== Infinity) animation.finish();
  }
  return axeFaults(oneTextOfEachLook(), { runOnly: colourRules });
}

// Contrast is slow to measure, and a long list repeats a few looks. Two texts have
// the same look if they, and all that they are inside, have the same classes and paint.
function oneTextOfEachLook() {
  const looks = new Map(), examples = new Map();
  for (const element of document.querySelectorAll("body, body *")) {
    const { color, fill, background, opacity, font, textDecoration } = getComputedStyle(element);
    const own = [element.tagName, element.classList, element.disabled, color, fill, background, opacity, font, textDecoration];
    const look = `${looks.get(element.parentElement)} ${own}`;
    looks.set(element, look);
    if (!examples.has(look) && showsText(element)) examples.set(look, element);
  }
  return [...examples.values()];
}

function showsText(element) {
  const isText = (node) => node.nodeType === Node.TEXT_NODE && node.data.trim();
  return element.checkVisibility() && (element.matches("a, input, select, textarea") || [...element.childNodes].some(isText));
}
