// Conveniences only: every page works without this file.
document.documentElement.classList.add("js");

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) window.print();
});

document.addEventListener("change", ({ target }) => {
  if (target.dataset.checkAll) {
    for (const box of target.form.elements) {
      if (box.name === target.dataset.checkAll && !box.disabled) box.checked = target.checked;
    }
  }
});
