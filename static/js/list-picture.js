// Draws a list's excerpt as PNG pictures. The reader's device has Chinese fonts; a server may not.
window.addEventListener("load", () => {
  const WIDTH = 1080;
  const MARGIN = 40;
  const ROW_HEIGHT = 64;
  const GAP = 24;
  const COLUMN_WIDTHS = [130, 230, 200, 220, 120, 100];
  const ROWS_A_PICTURE = 100; // A phone refuses a much larger canvas.
  const [NAVY, INK, MUTED, WASH] = ["#14304f", "#1b2430", "#566170", "#f1f3f6"];

  const excerpt = document.getElementById("excerpt");
  const pictures = document.getElementById("pictures");
  const family = getComputedStyle(excerpt).fontFamily;
  const wordsOf = (selector) => excerpt.querySelector(selector).textContent;
  const [headings, ...rows] = excerpt.querySelector("table").rows;
  const notes = excerpt.querySelectorAll("[data-note]");

  // Long words are made smaller, never cut.
  function write(pen, words, { x, y, room, size, colour, align = "left", weight = 400 }) {
    pen.font = `${weight} ${size}px ${family}`;
    const scale = Math.max(0.6, Math.min(1, room / pen.measureText(words).width));
    pen.font = `${weight} ${size * scale}px ${family}`;
    pen.fillStyle = colour;
    pen.textAlign = align;
    pen.textBaseline = "middle";
    pen.fillText(words, align === "right" ? x + room : x, y, room);
  }

  function drawRow(pen, row, top, background, colour) {
    pen.fillStyle = background;
    pen.fillRect(MARGIN, top, WIDTH - 2 * MARGIN, ROW_HEIGHT);
    let left = MARGIN;
    for (const cell of row.cells) {
      const width = COLUMN_WIDTHS[cell.cellIndex];
      const align = cell.classList.contains("num") ? "right" : "left";
      const place = { x: left + GAP / 2, y: top + ROW_HEIGHT / 2, room: width - GAP };
      write(pen, cell.textContent, { ...place, size: 30, colour, align });
      left += width;
    }
  }

  function drawHead(pen) {
    const logo = excerpt.querySelector("img");
    const scale = 72 / Math.max(logo.naturalWidth, logo.naturalHeight);
    if (logo.naturalWidth) {
      const height = logo.naturalHeight * scale;
      pen.drawImage(logo, MARGIN, 76 - height / 2, logo.naturalWidth * scale, height);
    }
    const line = { x: MARGIN, room: WIDTH - 2 * MARGIN, size: 32, colour: MUTED };
    write(pen, wordsOf("[data-office]"), { ...line, x: MARGIN + 92, y: 76, room: line.room - 92 });
    write(pen, wordsOf("[data-title]"), { ...line, y: 168, size: 54, colour: NAVY, weight: 600 });
    write(pen, wordsOf("[data-subtitle]"), { ...line, y: 234 });
  }

  function drawPicture(someRows) {
    const tableTop = 280;
    const tableBottom = tableTop + (someRows.length + 1) * ROW_HEIGHT;
    const canvas = document.createElement("canvas");
    canvas.width = WIDTH;
    canvas.height = tableBottom + notes.length * 44 + MARGIN + GAP;
    const pen = canvas.getContext("2d");
    pen.fillStyle = "#fff";
    pen.fillRect(0, 0, canvas.width, canvas.height);
    drawHead(pen);
    drawRow(pen, headings, tableTop, NAVY, "#fff");
    someRows.forEach((row, index) => {
      drawRow(pen, row, tableTop + (index + 1) * ROW_HEIGHT, index % 2 ? WASH : "#fff", INK);
    });
    notes.forEach((note, index) => {
      const place = { x: MARGIN, y: tableBottom + (index + 1) * 44, room: WIDTH - 2 * MARGIN };
      write(pen, note.textContent, { ...place, size: 26, colour: MUTED });
    });
    // WeChat saves an image with a data: address, but neither a canvas nor a blob: address.
    const picture = new Image();
    picture.src = canvas.toDataURL("image/png");
    picture.alt = pictures.dataset.alt;
    return picture;
  }

  for (let first = 0; first < Math.max(rows.length, 1); first += ROWS_A_PICTURE) {
    pictures.append(drawPicture(rows.slice(first, first + ROWS_A_PICTURE)));
  }
});
