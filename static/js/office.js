// Conveniences only: every page works without this file.
document.documentElement.classList.add("js");

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) window.print();

  const copyButton = event.target.closest("[data-copy]");
  if (copyButton) {
    document.getElementById(copyButton.dataset.copy).select();
    // navigator.clipboard is missing where an office runs on plain HTTP in its own network.
    if (document.execCommand("copy")) copyButton.textContent = copyButton.dataset.done;
  }
});

function boxesUnder(checkAll) {
  return [...checkAll.form.elements].filter(
    (box) => box.name === checkAll.dataset.checkAll && !box.disabled,
  );
}

function showWhetherAllAreChecked() {
  for (const checkAll of document.querySelectorAll("[data-check-all]")) {
    const boxes = boxesUnder(checkAll);
    checkAll.checked = boxes.length > 0 && boxes.every((box) => box.checked);
  }
}

window.addEventListener("pageshow", showWhetherAllAreChecked);
document.addEventListener("change", ({ target }) => {
  if (target.dataset.checkAll) {
    for (const box of boxesUnder(target)) box.checked = target.checked;
  }
  showWhetherAllAreChecked();
});
