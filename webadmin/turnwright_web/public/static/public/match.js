// Steps through a finished match, and follows a running one, without reloading. The page also works without this.
const SECONDS_BETWEEN_LOOKS = 4;
const SECONDS_A_STEP = 0.9;

async function show(query) {
  const reply = await fetch(query).catch(() => null);
  byId("offline").hidden = Boolean(reply?.ok);
  return reply?.status === 200 && replacePosition(await reply.text());
}

async function follow() {
  const { status } = byId("position").dataset;
  while (byId("position").dataset.status === status) {
    await pause(SECONDS_BETWEEN_LOOKS);
    if (!document.hidden) await show(`?seen=${byId("position").dataset.revision}`);
  }
  location.reload();
}

function replay(controls) {
  const slider = controls.elements.step;
  const button = byId("autoplay");
  const shownStep = () => byId("position").dataset.step;
  let loading = false;
  let playing = null;

  // One request at a time, always for the step that is wanted now, however fast the slider moves.
  async function go(step) {
    slider.value = step;
    if (loading) return;
    loading = true;
    try {
      while (shownStep() !== slider.value && (await show(`?step=${slider.value}`)));
    } finally {
      loading = false;
    }
    history.replaceState(null, "", `?step=${shownStep()}`);
  }

  function stop() {
    playing = null;
    button.textContent = "Play";
  }

  async function play() {
    const run = (playing = Symbol());
    button.textContent = "Pause";
    await go(slider.value === slider.max ? 0 : slider.valueAsNumber + 1);
    while (slider.value !== slider.max) {
      await pause(SECONDS_A_STEP);
      if (playing !== run) return;
      await go(slider.valueAsNumber + 1);
    }
    stop();
  }

  function jump(way, event) {
    const now = slider.valueAsNumber;
    event.preventDefault();
    stop();
    go({ first: 0, back: now - 1, on: now + 1, last: slider.max }[way]);
  }

  button.hidden = false;
  button.addEventListener("click", () => (playing ? stop() : play()));
  slider.addEventListener("input", () => {
    stop();
    go(slider.value);
  });
  for (const link of controls.querySelectorAll("[data-go]")) {
    link.addEventListener("click", (event) => jump(link.dataset.go, event));
  }
  document.addEventListener("keydown", (event) => {
    const way = { ArrowLeft: "back", ArrowRight: "on" }[event.key];
    if (way && event.target !== slider && !event.altKey && !event.metaKey) jump(way, event);
  });
}

if (byId("replay")) replay(byId("replay"));
else if (byId("position").dataset.status !== "void") follow();
