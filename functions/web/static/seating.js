// The panel on a seat's page and a record: the form to join, the invitation, the way back to a seat, or nothing.
import { hasEnded } from "./api.js";
import { byId } from "./dom.js";
import { claimedToken, dropClaim, holdsSeat, keepSeat, noteEnding, noteOf, savedToken, seatIn } from "./held-seats.js";
import { drawInvitation, startInvitation } from "./seating-invite.js";
import { settleClaim, startJoinForm } from "./seating-join.js";

/** Returns this browser's token for a table, or null. It asks the server only if the reply to a join was lost. */
export async function heldToken(id) {
  try {
    await settleClaim(id);
  } catch {
    return claimedToken(id); // The page's own requests will show whether the claim took a seat.
  }
  // If the claim took no seat, a player of its name at the table is someone else.
  const panel = byId("join");
  if (!savedToken(id) && panel && seatIn(JSON.parse(panel.dataset.view))) dropClaim(id);
  panel?.dispatchEvent(new Event("settled"));
  return savedToken(id);
}

/** Starts the panel, and returns a function to call with each newer view, a spectator's or the seat's. */
export function offerSeat(id, { atSeat }) {
  const panel = byId("join"); // A table that has ended has none.
  const form = byId("join-form");
  let view = panel && JSON.parse(panel.dataset.view);

  // A seat's page plays with the token that it had when it loaded.
  let isPlaying = atSeat && Boolean(savedToken(id));

  function draw() {
    if (!panel || form?.ariaBusy === "true") return;
    const isWaiting = view.status === "waiting";
    const isHeld = isPlaying || holdsSeat(view);
    const shows = {
      "join-form": isWaiting && !isHeld && view.seats.some((seat) => seat.open && !seat.reserved),
      "join-held": isHeld && !isPlaying && !hasEnded(view),
      invite: isWaiting && isPlaying && Boolean(byId("invite")),
    };
    for (const [name, isShown] of Object.entries(shows)) byId(name)?.toggleAttribute("hidden", !isShown);
    panel.hidden = !Object.entries(shows).some(([name, isShown]) => isShown && byId(name));
    if (shows.invite) drawInvitation(view);
  }

  if (form) startJoinForm(id, draw);
  if (byId("invite")) startInvitation(id);
  for (const type of ["pageshow", "storage"]) addEventListener(type, draw);
  panel?.addEventListener("settled", () => {
    isPlaying = atSeat && Boolean(savedToken(id));
    draw();
  });
  draw();

  return (newer) => {
    view = newer;
    const token = savedToken(id) ?? claimedToken(id);
    if (view.you && token && noteOf(id).seat !== view.you) keepSeat(id, token, view.you);
    isPlaying ||= Boolean(view.you);
    if (hasEnded(view) && holdsSeat(view)) noteEnding(view);
    draw();
  };
}
