import { offerSeat } from "./seating.js";
import { follow } from "./record-live.js";
import { Replay } from "./record-replay.js";

const id = document.querySelector(".record").dataset.id;
const replay = new Replay(id, document.getElementById("position"));
const showSeating = offerSeat(id, { atSeat: false });
if (!replay.ended) follow(id, replay, showSeating);
