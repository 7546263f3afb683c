"""Lines of text as a PDF, in a font that every reader has. It can show Western European letters."""

from __future__ import annotations

from collections.abc import Sequence

_LINES_A_PAGE = 60
# It fits both A4 and Letter, with 98 characters to a line.
_PAGE = b"/MediaBox [0 0 595 792] /Resources << /Font << /F 3 0 R >> >>"
_TOP_LEFT = b"BT /F 8.5 Tf 11.5 TL 46 750 Td"


def plain_pdf(lines: Sequence[str]) -> bytes:
    pages = [lines[at : at + _LINES_A_PAGE] for at in range(0, len(lines), _LINES_A_PAGE)]
    # Objects are numbered from 1. Each page follows the first three, with its text after it.
    kids = b" ".join(b"%d 0 R" % (4 + 2 * index) for index in range(len(pages)))
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        b"<< /Type /Pages /Kids [%s] /Count %d %s >>" % (kids, len(pages), _PAGE),
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >>",
    ]
    for page in pages:
        shown = (b"<%s> '" % line.encode("cp1252", "replace").hex().encode() for line in page)
        text = b"\n".join([_TOP_LEFT, *shown, b"ET"])
        objects.append(b"<< /Type /Page /Parent 2 0 R /Contents %d 0 R >>" % (len(objects) + 2))
        objects.append(b"<< /Length %d >>\nstream\n%s\nendstream" % (len(text), text))
    body, offsets = bytearray(b"%PDF-1.4\n"), []
    for number, content in enumerate(objects, 1):
        offsets.append(b"%010d 00000 n \n" % len(body))
        body += b"%d 0 obj\n%s\nendobj\n" % (number, content)
    size = len(objects) + 1
    table = b"xref\n0 %d\n0000000000 65535 f \n%s" % (size, b"".join(offsets))
    trailer = b"trailer\n<< /Size %d /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF\n" % (size, len(body))
    return bytes(body + table + trailer)
