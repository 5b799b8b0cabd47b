// Picking a move by taps, sending it once, and following the other players. The server lists the moves and what each
// touches, so nothing here knows a game.
const SECONDS_BETWEEN_LOOKS = 1.4;
const SECONDS_FOR_A_REPLY = 15;
const DOUBLE_TAP = { milliseconds: 450, pixels: 30 };
const WHOLE_MOVE = "move:"; // Begins the key of a move that is complete although others go on from it.

let choices = { picks: {}, notes: {} };
let picked = [];
let requestsBegun = 0;
let lastTap = null;
let sendingTap = null;

const position = () => byId("position");
const isBusy = () => position().ariaBusy === "true";
const thingsWith = (key) => [...position().querySelectorAll("[data-key]")].filter((thing) => thing.dataset.key === key);
const nameOf = (key) => thingsWith(key)[0]?.dataset.name ?? key.slice(key.indexOf(":") + 1);

// What can be picked after these picks, each with the moves that it leads to.
function optionsAfter(keys) {
  const options = new Map();
  for (const [move, touched] of Object.entries(choices.picks)) {
    if (!keys.every((key, at) => touched[at] === key)) continue;
    const next = touched[keys.length] ?? WHOLE_MOVE + move;
    options.set(next, [...(options.get(next) ?? []), move]);
  }
  return options;
}

// A word that every move shares is no choice.
function withSharedWords(keys) {
  const [[key, moves] = [], other] = optionsAfter(keys);
  return key?.startsWith("word:") && !other && moves.length > 1 ? withSharedWords([...keys, key]) : keys;
}

function button(text, onPress, { note, kind } = {}) {
  const made = Object.assign(document.createElement("button"), { type: "button", className: `btn ${kind ?? ""}` });
  made.append(text);
  if (note) made.append(Object.assign(document.createElement("small"), { textContent: note }));
  made.addEventListener("click", onPress);
  return made;
}

// The keyboard's place goes with the buttons.
function offer(buttons, place = byId("options")) {
  const hadFocus = document.activeElement === document.body || place.contains(document.activeElement);
  place.replaceChildren(...buttons);
  place.scrollTop = 0;
  if (hadFocus) buttons[0]?.focus({ preventScroll: true });
}

function showOptions(keys = []) {
  if (!byId("options")) return;
  picked = withSharedWords(keys);
  const options = optionsAfter(picked);
  for (const thing of position().querySelectorAll("[data-key]")) {
    thing.classList.toggle("option", options.has(thing.dataset.key));
    thing.classList.toggle("picked", picked.includes(thing.dataset.key));
  }
  const isOnTable = (key) => /^(piece|space):/.test(key);
  const buttons = [...options]
    .sort(([one], [other]) => (isOnTable(one) - isOnTable(other)) * (picked.length ? -1 : 1))
    .map(([key, moves]) => {
      const endingHere = moves.find((move) => choices.picks[move].length === picked.length + 1);
      const note = choices.notes[moves.length === 1 ? moves[0] : endingHere];
      const made = button(nameOf(key), () => pick(key), { note, kind: isOnTable(key) && "on-table" });
      made.dataset.option = key;
      return made;
    });
  const canGoBack = picked.length > withSharedWords([]).length;
  byId("question").dataset.picked = canGoBack ? picked.map(nameOf).join(" › ") : "";
  offer([...buttons, ...(canGoBack ? [button("‹ Back", () => showOptions())] : [])]);
}

function pick(key) {
  const [move, other] = optionsAfter(picked).get(key);
  const untouched = choices.picks[move].slice(picked.length + 1);
  if (other !== undefined || untouched.some((rest) => !rest.startsWith("word:"))) showOptions([...picked, key]);
  else send({ action: "move", move, version: position().dataset.version, tapped: "" });
}

// A tap on a piece may mean its space, and a tap on a space its one piece that can move.
function tapOnTable(thing) {
  const inSpace = [...(thing.closest(".space")?.querySelectorAll("[data-key]") ?? [])].map((each) => each.dataset.key);
  for (const before of [picked, withSharedWords([])]) {
    const options = optionsAfter(before);
    const near = [...new Set(inSpace)].filter((key) => options.has(key));
    const key = options.has(thing.dataset.key) ? thing.dataset.key : near.length === 1 && near[0];
    if (key && !picked.includes(key)) {
      picked = before;
      return pick(key);
    }
    if (key) return before === picked ? pick(key) : showOptions();
  }
}

function askFirst(question, fields) {
  const { tapped, ...agreed } = fields;
  const note = choices.notes[fields.move];
  byId("question").dataset.picked = `${fields.move}${note ? `: ${note}` : ""}. ${question}`;
  offer([button("Play it", () => send(agreed), { kind: "primary" }), button("‹ Back", () => showOptions())]);
}

// A piece that can go on from where it arrived stays picked, so that a walk takes one tap a step.
function keepMoving(spaceKey) {
  const there = thingsWith(spaceKey)[0]?.closest(".space")?.querySelectorAll(".token") ?? [];
  const wordButtons = [...(byId("options")?.querySelectorAll('[data-option^="word:"]') ?? [])];
  const first = optionsAfter([]);
  if (there.length !== 1 || !first.has(there[0].dataset.key) || !byId("trouble").hidden) return;
  showOptions([there[0].dataset.key]);
  for (const each of wordButtons) each.addEventListener("click", () => (picked = []), { capture: true });
  byId("options").append(...wordButtons);
}

function say(trouble, ...more) {
  byId("trouble").hidden = !trouble;
  byId("trouble").replaceChildren(trouble, " ", ...more);
}

function show(html) {
  const { version } = position().dataset;
  const draft = byId("planned") === document.activeElement && byId("planned").value;
  // Anything else, such as My page for someone who has been signed out, is shown as a page.
  if (!replacePosition(html)) return location.reload();
  if (draft) Object.assign(byId("planned"), { value: draft }).focus();
  begin(version === position().dataset.version ? picked : []);
}

function begin(keys) {
  choices = JSON.parse(byId("choices")?.textContent ?? '{"picks": {}}');
  showOptions(keys);
}

const request = (address, options) =>
  fetch(address, { headers: { "X-Requested-With": "fetch" }, signal: AbortSignal.timeout(1000 * SECONDS_FOR_A_REPLY), ...options });

// The same key goes with every try, so the server does it once however many arrive.
async function send(fields, key = crypto.getRandomValues(new Uint32Array(4)).join("-")) {
  if (isBusy()) return;
  const csrfmiddlewaretoken = document.querySelector("[name=csrfmiddlewaretoken]").value;
  position().ariaBusy = "true";
  requestsBegun += 1;
  sendingTap = lastTap;
  try {
    const reply = await request("", { method: "POST", body: new URLSearchParams({ ...fields, key, csrfmiddlewaretoken }) });
    if (reply.status === 403) return location.reload();
    if (!reply.ok) throw new Error(reply.statusText);
    if (reply.headers.get("Content-Type") === "application/json") askFirst((await reply.json()).question, fields);
    else {
      const html = await reply.text();
      const arrivedAt = choices.picks[fields.move]?.at(-1);
      picked = [];
      show(html);
      keepMoving(arrivedAt);
    }
  } catch {
    say("No answer came, so that may not have been played. Sending it again is safe.", button("Send again", () => send(fields, key)));
  } finally {
    position().ariaBusy = "false";
  }
}

async function look() {
  const begun = requestsBegun;
  const reply = await request(`?seen=${position().dataset.revision}`).catch(() => null);
  const html = reply?.status === 200 && (await reply.text().catch(() => null));
  byId("controls").classList.toggle("stale", !reply?.ok);
  if (html && begun === requestsBegun && !isBusy()) show(html);
}

// The second half of a double tap would land on the next position's buttons.
document.addEventListener(
  "click",
  (event) => {
    const tap = event.detail ? { at: Date.now(), x: event.clientX, y: event.clientY } : null;
    const isRepeat =
      tap && sendingTap && tap.at - sendingTap.at < DOUBLE_TAP.milliseconds &&
      Math.hypot(tap.x - sendingTap.x, tap.y - sendingTap.y) < DOUBLE_TAP.pixels;
    lastTap = tap;
    if (!(isRepeat || isBusy()) || !event.target.closest("#position button")) return;
    event.stopPropagation();
    event.preventDefault();
    const tell = () => (isBusy() ? setTimeout(tell, 50) : byId("trouble").hidden && say("That double tap counted once."));
    tell();
  },
  { capture: true },
);
document.addEventListener("click", ({ target }) => {
  const thing = target.closest("[data-key]");
  if (thing && byId("options")) tapOnTable(thing);
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") showOptions();
  if (event.repeat && ["Enter", " "].includes(event.key) && event.target.matches("button")) event.preventDefault();
});
document.addEventListener("submit", (event) => {
  event.preventDefault();
  send(Object.fromEntries(new FormData(event.target, event.submitter)));
});
document.addEventListener("change", ({ target }) => target.matches("#answers input") && target.form.requestSubmit());

(async () => {
  begin([]);
  while (["challenge", "running"].includes(position().dataset.status)) {
    await pause(SECONDS_BETWEEN_LOOKS);
    if (!document.hidden && !isBusy()) await look();
  }
})();
