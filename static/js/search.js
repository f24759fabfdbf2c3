// Says when a search as you type has failed, in place of the results of the search before it.
const searchFailure = () => document.getElementById("search-failed");

for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, ({ target, detail }) => {
    if (!target.matches(".search-box")) return;
    detail.target.replaceChildren();
    searchFailure().hidden = false;
  });
}

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id === "found") searchFailure().hidden = true;
});

// A change of language comes back to the search, too.
document.addEventListener("htmx:replacedInHistory", ({ detail }) => {
  document.querySelector(".masthead a[lang]").search = new URLSearchParams({ next: detail.path });
});

// A phone's keyboard would cover the results.
document.addEventListener("submit", ({ target }) => {
  if (target.matches(".search-box") && matchMedia("(pointer: coarse)").matches) target.q.blur();
});
