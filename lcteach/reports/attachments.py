"""A picture or document that came with an answer: named by its content, and light in feedback."""

import base64
import hashlib
import io
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from PIL import Image, ImageOps

from lcteach.lms.submission import Upload
from lcteach.reading.work import PICTURES

HEAVY = 500_000  # bytes
LONGEST_SIDE = 1600  # pixels, as the handout keeps a photograph


@dataclass
class Attachment:
    content: bytes
    suffix: str

    @cached_property
    def name(self) -> str:
        """Its path among the results. The name that it came with may be the student's."""
        return f"attachments/{hashlib.sha256(self.content).hexdigest()[:20]}{self.suffix}"


def bundled(data: Any) -> Attachment | None:
    """The picture in a notebook's bundle of media types, if it has one."""
    for suffix in PICTURES:
        with suppress(LookupError, TypeError, ValueError):
            encoded = "".join(data[f"image/{suffix[1:]}"])
            return Attachment(base64.b64decode(f"{encoded}=="), suffix)
    return None


def enclosed(file: Upload) -> Attachment | None:
    try:
        return Attachment(file.read(), file.suffix)
    except Exception:  # a damaged entry of a zip
        return None


def data_address(picture: Attachment) -> str:
    """An address that holds the picture itself."""
    content, kind = picture.content, picture.suffix[1:].replace("jpg", "jpeg")
    if len(content) > HEAVY:
        with suppress(Exception):  # what Pillow cannot read, a browser still may
            content, kind = _shrunk(content), "jpeg"
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


def _shrunk(content: bytes) -> bytes:
    image = Image.open(io.BytesIO(content), formats=["JPEG", "PNG"])
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.BILINEAR, reducing_gap=1)
    upright = ImageOps.exif_transpose(image).convert("RGBA")
    paper = Image.new("RGB", upright.size, "white")  # under ink on a transparent ground
    paper.paste(upright, mask=upright)
    paper.save(file := io.BytesIO(), "JPEG", quality=75)
    return file.getvalue()
