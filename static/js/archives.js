// The server refuses too many files before any page can explain why, so say it here.
document.addEventListener("change", ({ target }) => {
  if (!target.dataset.mostFiles) return;
  const inputs = [...target.form.querySelectorAll("[data-most-files]")];
  const chosen = inputs.reduce((sum, input) => sum + input.files.length, 0);
  const isTooMany = chosen > Number(target.dataset.mostFiles);
  for (const input of inputs) input.setCustomValidity(isTooMany ? input.dataset.tooMany : "");
  target.reportValidity();
});
