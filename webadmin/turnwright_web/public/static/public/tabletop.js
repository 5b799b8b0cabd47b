// What every page with a board shares: asking what a thing does, and replacing the position without a jump.
const byId = (id) => document.getElementById(id);
const pause = (seconds) => new Promise((resume) => setTimeout(resume, 1000 * seconds));

function replacePosition(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("position");
  if (!fresh) return false;
  const scrolled = byId("picture")?.scrollLeft;
  for (const open of document.querySelectorAll("details[open]")) fresh.querySelector(`#${open.id}`)?.toggleAttribute("open", true);
  byId("position").replaceWith(fresh);
  byId("picture")?.scrollTo(scrolled, 0);
  return true;
}

document.addEventListener("click", ({ target }) => {
  const thing = target.closest(".surface [data-key]");
  if (thing) byId("about").textContent = thing.getAttribute("aria-label");
});
