import { sleep } from "./api.js";
import { byId } from "./dom.js";
import { keepingPlace, replaceParts } from "./keep-place.js";

const lookAgainSeconds = () => Number(byId("event").dataset.lookAgain);

async function refresh() {
  const reply = await fetch(location.href, { cache: "no-store" });
  if (!reply.ok) return;
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  keepingPlace(() => replaceParts(page));
}

async function follow() {
  while (lookAgainSeconds()) {
    await sleep(1000 * lookAgainSeconds());
    if (!document.hidden) await refresh().catch(() => {}); // If one fails, the next catches up.
  }
}

follow();
