const urgentSeconds = 10;

// startClocks counts down each deadline under root, until it leaves the page.
// It measures from the server's own time, so a wrong clock here does no harm.
export function startClocks(root) {
  for (const clock of root.querySelectorAll(".clock:not([data-running])")) {
    clock.dataset.running = "";
    clock.querySelector("span").textContent = "Time left";
    const end = Date.now() + Number(clock.dataset.deadline) - Number(clock.dataset.now);
    const show = () => {
      const seconds = Math.max(0, Math.ceil((end - Date.now()) / 1000));
      clock.querySelector("strong").textContent = duration(seconds);
      clock.classList.toggle("urgent", seconds <= urgentSeconds);
    };
    show();
    const timer = setInterval(() => (clock.isConnected ? show() : clearInterval(timer)), 250);
  }
}

function duration(seconds) {
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  if (hours >= 1) return `${hours}h ${minutes % 60}m`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}
