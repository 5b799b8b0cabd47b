// Shows the fields of the option that is chosen. Without this script, saving brings them up.
for (const select of document.querySelectorAll("select[data-options]")) {
  const options = select.parentElement.querySelectorAll(":scope > fieldset.option");
  const show = () => options.forEach((option, at) => (option.hidden = option.disabled = at !== select.selectedIndex));
  select.addEventListener("change", show);
  show();
}
document.querySelector(".editor [aria-invalid]")?.focus();
