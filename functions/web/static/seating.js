// The form that takes an open seat at a waiting table.
import { Refusal, addressOf, recall, remember, request, tokenKey } from "./api.js";

const part = (name) => document.getElementById(`join-${name}`);

async function join(id) {
  // The token is stored before it is sent, so that a lost reply loses no seat.
  const token = recall(`joining.${id}`) ?? `seat_${[...crypto.getRandomValues(new Uint8Array(32))].map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
  if (!remember(`joining.${id}`, token) || !remember("name", part("name").value)) {
    throw new Refusal(0, "This browser will not let Parlor store your seat's token. Allow site data, and try again.");
  }
  await request(`/api/sessions/${id}/join`, { bearer: part("key")?.value.trim(), body: { name: part("name").value, token } });
  remember(tokenKey(id), token);
  location.assign(addressOf(`/sessions/${id}/play`));
}

export function offerSeat(id) {
  if (!part("return")) return;
  addEventListener("pageshow", () => {
    part("return").hidden = !recall(tokenKey(id));
    part("form")?.toggleAttribute("hidden", !part("return").hidden);
  });
  if (!part("form")) return; // Every open seat is reserved.
  part("form").addEventListener("submit", (event) => {
    event.preventDefault();
    part("problem").textContent = "";
    join(id).catch((error) => {
      part("problem").textContent = error instanceof Refusal ? error.message : "The server could not seat you just now. Try again.";
    });
  });
  part("name").value ||= recall("name") ?? "";
  part("start").disabled = false;
}
