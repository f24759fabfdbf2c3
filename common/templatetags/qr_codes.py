"""QR codes for paperwork."""

import base64

import qrcode
from django import template
from qrcode.image.svg import SvgPathFillImage

register = template.Library()


@register.filter
def qr_code(address: str) -> str:
    """Returns the `src` of an image that holds the address."""
    # A fixed mask spares trying all eight, which is most of the time for a club's cards.
    image = qrcode.make(address, image_factory=SvgPathFillImage, mask_pattern=2)
    return f"data:image/svg+xml;base64,{base64.b64encode(image.to_string()).decode()}"
