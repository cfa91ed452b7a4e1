// What someone who is waiting at a table can send to those who have yet to come.
import { addressOf } from "./api.js";
import { byId, element } from "./dom.js";

const SAY_COPIED_MS = 4000;

const part = (name) => byId(`invite-${name}`);
const inFull = (path) => new URL(addressOf(path), location.href).href;

// Plain HTTP has no clipboard API. The old command copies what is selected.
async function copyLink() {
  try {
    await navigator.clipboard.writeText(part("link").value);
    return true;
  } catch {
    part("link").select();
    const isCopied = document.execCommand("copy");
    if (isCopied) part("copy").focus(); // Selecting took the focus.
    return isCopied;
  }
}

export function startInvitation(id) {
  const url = inFull(`/sessions/${id}`);
  let fading;
  part("link").value = url;
  part("link").addEventListener("focus", () => part("link").select());
  part("copy").addEventListener("click", async () => {
    const isCopied = await copyLink();
    part("copied").textContent = isCopied ? "Link copied." : "The link is selected. Copy it from there.";
    clearTimeout(fading);
    if (isCopied) fading = setTimeout(() => part("copied").replaceChildren(), SAY_COPIED_MS);
  });
  part("share").hidden = !navigator.share;
  part("share").addEventListener("click", () => navigator.share({ title: "Come and play", url }).catch(() => {})); // Closing the sheet rejects.
  part("command").textContent = `curl -X POST ${inFull(`/api/sessions/${id}/join`)} \\\n  -H "Authorization: Bearer $KEY"`;
}

export function drawInvitation({ seats, deadline }) {
  const open = seats.filter((seat) => seat.open);
  const agents = open.map((seat) => seat.reserved).filter(Boolean);
  part("heading").textContent = `Waiting for ${open.length} more ${open.length === 1 ? "player" : "players"}`;
  part("friends").hidden = agents.length === open.length;
  part("agents").hidden = agents.length === 0;
  part("names").replaceChildren(...new Intl.ListFormat("en").formatToParts(agents).map(({ type, value }) => (type === "element" ? element("b", {}, value) : value)),
    agents.length === 1 ? " is invited, and has" : " are invited, and each has");
  part("deadline").textContent = new Date(deadline).toLocaleString("en-GB", { weekday: "long", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit", timeZoneName: "short" });
}
