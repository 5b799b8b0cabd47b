// Narrows the parts marked data-searched to those that name someone, whatever the case and the accents.
const box = document.querySelector(".search input");
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function narrow() {
  const words = plain(box.value).split(/\s+/);
  const isWanted = (name) => words.every((word) => plain(name.textContent).includes(word));
  const parts = [...document.querySelectorAll("[data-searched]")];
  for (const part of parts) part.hidden = ![...part.querySelectorAll("bdi")].some(isWanted);
  if (parts.length) document.getElementById("not-found").hidden = parts.some((part) => !part.hidden);
}

if (box) {
  box.value ||= new URLSearchParams(location.search).get("q") ?? "";
  box.addEventListener("input", narrow);
  narrow();
}
