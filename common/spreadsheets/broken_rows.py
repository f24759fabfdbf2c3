"""Mends a table pasted from a browser, which breaks a row at each cell that holds a flag."""


def join_broken_rows(content: str) -> str:
    """Returns the text with each row on its first line. Its other lines are left empty."""
    if "\t\n" not in content:
        return content
    lines = content.split("\n")
    header: list[str] = []
    for index, line in enumerate(lines):
        pieces = _find_pieces(lines, index, header)
        row = _join_to_width(pieces, len(header))
        if row:
            lines[index : index + len(pieces)] = [row] + [""] * (len(pieces) - 1)
        elif line.count("\t") > 2 and line.count("\t") >= len(header):
            header = line.split("\t")
    return "\n".join(lines)


def _find_pieces(lines: list[str], start: int, header: list[str]) -> list[str]:
    """Returns the lines from `start` that each end at a column with no header, and the next."""
    pieces = []
    width = 0
    for line in lines[start : start + 3]:  # A pairing has two flags.
        pieces.append(line)
        width += line.count("\t") + 1
        if not line.endswith("\t") or width >= len(header):
            break
        is_under_blank = not header[width - 1].strip() or not header[width - len(pieces)].strip()
        if not is_under_blank:
            break
    return pieces


def _join_to_width(pieces: list[str], width: int) -> str | None:
    """Returns the row, if it is as wide as the header. A break may have taken a tab's place."""
    if len(pieces) < 2 or not pieces[-1].strip():
        return None
    rows = (joint.join(pieces) for joint in ("\t", ""))
    return next((row for row in rows if row.count("\t") + 1 == width), None)
