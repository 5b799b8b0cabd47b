// Runs the round's clock, and turns the pages of a list that is too long for the screen.
const SECONDS_A_PAGE = 8;
const LONGEST_COUNTDOWN = 24 * 60 * 60;

const clock = document.getElementById("clock");
// The projector's own computer may have the wrong time.
const secondsBehind = clock.dataset.now - Date.now() / 1000;

function countdown(seconds) {
  return new Date(1000 * Math.ceil(seconds)).toISOString().slice(11, 19).replace(/^00:/, "").replace(/^0/, "");
}

function reading(now) {
  const { starts, due, toPlay } = document.getElementById("round").dataset;
  if (toPlay === "0") return "";
  if (starts && now < starts) return starts - now < LONGEST_COUNTDOWN ? `Starts in ${countdown(starts - now)}` : "";
  if (due && now < due) return due - now < LONGEST_COUNTDOWN ? `${countdown(due - now)} left` : "";
  if (due) return "Time is up";
  return starts && now - starts < LONGEST_COUNTDOWN ? `${countdown(now - starts)} played` : "";
}

function tick() {
  const now = Date.now() / 1000 + secondsBehind;
  clock.textContent = reading(now);
  clock.classList.toggle("late", clock.textContent === "Time is up");

  const places = document.getElementById("places");
  const step = places.clientWidth + (parseFloat(getComputedStyle(places).columnGap) || 0);
  const pages = Math.ceil(places.scrollWidth / step);
  places.scrollLeft = step * (Math.floor(now / SECONDS_A_PAGE) % pages);
}

tick();
setInterval(tick, 250);
