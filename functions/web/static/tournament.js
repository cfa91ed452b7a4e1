import { sleep } from "./api.js";
import { keepingPlace, replaceParts } from "./place.js";

const lookAgainSeconds = () => Number(document.getElementById("event").dataset.lookAgain);

async function refresh() {
  const reply = await fetch(location.href, { cache: "no-store" });
  if (!reply.ok) return;
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  keepingPlace(() => replaceParts(page));
}

async function follow() {
  while (lookAgainSeconds()) {
    await sleep(1000 * lookAgainSeconds());
    if (!document.hidden) await refresh().catch(() => {}); // The next look mends a lost one.
  }
}

follow();
