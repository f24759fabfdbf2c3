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

document.addEventListener("change", ({ target }) => {
  if (target.dataset.checkAll) {
    for (const box of target.form.elements) {
      if (box.name === target.dataset.checkAll && !box.disabled) box.checked = target.checked;
    }
  }
});
