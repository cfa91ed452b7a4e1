// Counts down the deadline of whichever table is on the page.
const URGENT_SECONDS = 10;

/**
 * Call it as soon as a table has come from the server, whenever that is to be shown.
 * It measures from the server's own time, so a wrong clock here does no harm.
 */
export function startClock(table) {
  const clock = table.querySelector(".clock");
  if (!clock) return;
  clock.dataset.end = Date.now() + Number(clock.dataset.deadline) - Number(clock.dataset.now);
  clock.querySelector("span").textContent = "Time left";
  showTime(clock);
}

export function showTime(clock = document.querySelector(".clock[data-end]")) {
  if (!clock) return;
  const seconds = Math.max(0, Math.ceil((clock.dataset.end - Date.now()) / 1000));
  clock.querySelector("strong").textContent = duration(seconds);
  clock.classList.toggle("urgent", seconds <= URGENT_SECONDS);
}

function duration(seconds) {
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  if (hours >= 1) return `${hours}h ${minutes % 60}m`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

setInterval(showTime, 250);
