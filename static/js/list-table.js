// Copies a list's excerpt as a table that keeps its look, and its text as text, where it is pasted.
document.getElementById("copy-table").addEventListener("click", ({ target: button }) => {
  const excerpt = document.getElementById("excerpt");
  const rows = [...excerpt.querySelector("table").rows].map((row) => [...row.cells]);
  const isFigure = (cell) => cell.classList.contains("num");

  // A spreadsheet would take text that begins with one of these for a formula or a quotation.
  function wordsOf(element) {
    const words = element.textContent.replace(/\s+/g, " ").trim();
    return !isFigure(element) && /^[=+\-@"＝＋－＠]/.test(words) ? `'${words}` : words;
  }

  function escapedWordsOf(element) {
    const holder = document.createElement("span");
    holder.textContent = wordsOf(element);
    return holder.innerHTML;
  }

  // WeChat's editor keeps only inline styles. The number format stops Excel reading 007 as 7.
  function cellHtml(cell) {
    let style = "border:1px solid #dfe1e4;padding:4px 6px;";
    style += isFigure(cell) ? "text-align:right;" : "text-align:left;mso-number-format:'\\@';";
    if (cell.localName === "th") style += "background:#f1f3f6;";
    return `<${cell.localName} style="${style}">${escapedWordsOf(cell)}</${cell.localName}>`;
  }

  const above = [...excerpt.querySelectorAll("[data-office], [data-title], [data-subtitle]")];
  const below = [...excerpt.querySelectorAll("[data-note]")];
  const paragraph = (element) => `<p>${escapedWordsOf(element)}</p>`;
  const html = [
    '<meta charset="utf-8">',
    ...above.map(paragraph),
    '<table style="border-collapse:collapse;width:100%;font-size:14px">',
    ...rows.map((cells) => `<tr>${cells.map(cellHtml).join("")}</tr>`),
    "</table>",
    ...below.map(paragraph),
  ];
  const plain = [
    ...above.map(wordsOf),
    ...rows.map((cells) => cells.map(wordsOf).join("\t")),
    ...below.map(wordsOf),
  ];

  function fillClipboard(event) {
    event.clipboardData.setData("text/html", html.join(""));
    event.clipboardData.setData("text/plain", plain.join("\n"));
    event.preventDefault();
  }

  // Safari copies only while something is selected.
  getSelection().selectAllChildren(excerpt);
  document.addEventListener("copy", fillClipboard);
  if (document.execCommand("copy")) button.textContent = button.dataset.done;
  document.removeEventListener("copy", fillClipboard);
  getSelection().removeAllRanges();
});
