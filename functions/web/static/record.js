import { byId } from "./dom.js";
import { LiveRecord } from "./record-live.js";
import { Replay } from "./record-replay.js";
import { offerSeat } from "./seating.js";

const { dataset } = document.querySelector(".record");
const replay = new Replay(dataset.id, byId("position"));
const showSeating = offerSeat(dataset.id, { atSeat: false });
if ("mayChange" in dataset && !("saved" in document.body.dataset)) new LiveRecord(dataset.id, replay, showSeating).run();

// A link to a step is a link to the table, which a long heading can push off a phone's screen.
const isFirstVisit = performance.getEntriesByType("navigation")[0]?.type === "navigate";
if (isFirstVisit && !location.hash && new URLSearchParams(location.search).has("step")) replay.root.scrollIntoView();
