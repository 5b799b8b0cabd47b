// Conveniences for the admin's pages.
"use strict";

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  const asks = button.dataset;
  if (asks.confirm && !window.confirm(asks.confirm)) event.preventDefault();
  if ("print" in asks) window.print();
  if (asks.copy) copy(document.getElementById(asks.copy), button);
  if ("addPerson" in asks) addPerson();
  if ("negate" in asks) negate(button.closest(".person").querySelector("[name$=score]"));
  if (asks.tick) {
    for (const box of button.closest("fieldset").querySelectorAll("input")) box.checked = asks.tick === "all";
  }
});

document.addEventListener("change", (event) => {
  if ("submit" in event.target.dataset) event.target.form.submit();
});

// A second click while the first is on its way would send the form twice. A download leaves the page open, so the
// guard lapses.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  if (Date.now() - (form.dataset.sentAt || 0) < 1500) event.preventDefault();
  else form.dataset.sentAt = Date.now();
});

// navigator.clipboard needs HTTPS, which a club's own network doesn't have.
function copy(field, button) {
  field.select();
  button.textContent = document.execCommand("copy") ? "Copied" : "Selected: now copy it";
}

function addPerson() {
  const total = document.getElementById("id_people-TOTAL_FORMS");
  const people = document.getElementById("people");
  const row = document.getElementById("another-person").innerHTML;
  const number = people.children.length;
  people.insertAdjacentHTML("beforeend", row.replaceAll("__prefix__", number));
  total.value = number + 1;
  people.lastElementChild.querySelector("input").focus();
}

// Some phones' number pads have no minus sign.
function negate(score) {
  score.value = score.value.startsWith("-") ? score.value.slice(1) : `-${score.value}`;
}
