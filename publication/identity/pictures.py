"""Redrawing an uploaded logo or seal, and stamping the seal on a document."""

from io import BytesIO
from typing import IO

from PIL import Image, ImageDraw, ImageFont, ImageOps

from common.findings import Refusal, text

FORMATS = ("PNG", "JPEG", "WEBP")
MOST_MEGABYTES = 5
MOST_MEGAPIXELS = 16
LONGEST_SIDES = {"logo": 192, "seal": 480}  # In pixels, by kind of picture.
STAMP_SIDE = 280
STAMP_COLOURS = 16  # A stamp is part of its page, so it must be small.
STAMP_INK = "#b5301f"


def redraw_picture(file: IO[bytes], kind: str) -> bytes:
    """Returns a small PNG file that has the upload's pixels and nothing else of it."""
    most_bytes = MOST_MEGABYTES * 2**20
    content = file.read(most_bytes + 1)
    if len(content) > most_bytes:
        raise _too_large()
    try:
        with Image.open(BytesIO(content), formats=FORMATS) as upload:
            if upload.width * upload.height > MOST_MEGAPIXELS * 10**6:
                raise _too_large()
            picture = ImageOps.exif_transpose(upload).convert("RGBA")
    except Image.DecompressionBombError as cause:
        raise _too_large() from cause
    except (OSError, SyntaxError, ValueError) as cause:  # Pillow raises each for a damaged file.
        raise Refusal(text("This is not a whole PNG, JPEG or WebP picture.")) from cause
    picture.thumbnail((LONGEST_SIDES[kind], LONGEST_SIDES[kind]))
    picture.info.clear()
    return _as_png(picture)


def stamp_seal(seal: bytes, reference: str) -> bytes:
    """Returns the seal with a strip cut out for a document's reference, so it fits no other."""
    size = (STAMP_SIDE, STAMP_SIDE)
    with Image.open(BytesIO(seal)) as bare:
        stamp = ImageOps.pad(bare, size)
    middle = STAMP_SIDE * 0.68
    drawing = ImageDraw.Draw(stamp)
    drawing.rectangle((0, middle - 14, STAMP_SIDE, middle + 14), fill=(0, 0, 0, 0))
    # Pillow's own font is there on every machine, but it has no Chinese.
    words = reference.encode("ascii", "ignore").decode()
    font = ImageFont.load_default(min(20, 1.6 * STAMP_SIDE / len(words)))
    drawing.text((STAMP_SIDE / 2, middle), words, fill=STAMP_INK, font=font, anchor="mm")
    return _as_png(stamp.quantize(STAMP_COLOURS))


def _as_png(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def _too_large() -> Refusal:
    message = text(
        "A picture may have at most %(megabytes)s MB and %(megapixels)s megapixels.",
        megabytes=MOST_MEGABYTES,
        megapixels=MOST_MEGAPIXELS,
    )
    return Refusal(message)
