import { sleep } from "./api.js";

const lookAgainSeconds = () => Number(document.getElementById("event").dataset.lookAgain);

// refresh swaps in the parts that have changed, and keeps the reader's focus and scrolling.
async function refresh() {
  const reply = await fetch(location.href, { cache: "no-store" });
  if (!reply.ok) return;
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  const focusable = "a, [tabindex]";
  for (const part of page.querySelectorAll("[data-part]")) {
    const old = document.getElementById(part.id);
    if (old.isEqualNode(part)) continue;
    const focus = [...old.querySelectorAll(focusable)].indexOf(document.activeElement);
    const scrolled = old.querySelector(".meetings")?.scrollLeft ?? 0;
    old.replaceWith(part);
    part.querySelector(".meetings")?.scrollTo(scrolled, 0);
    part.querySelectorAll(focusable)[focus]?.focus({ preventScroll: true });
  }
}

async function follow() {
  while (lookAgainSeconds()) {
    await sleep(1000 * lookAgainSeconds());
    if (!document.hidden) await refresh().catch(() => {}); // The next look mends a lost one.
  }
}

follow();
