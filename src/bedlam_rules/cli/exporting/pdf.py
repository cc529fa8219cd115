"""Marks a PDF as a box of ours, so that a later box may replace it and nothing else."""

_END = b"startxref"  # only an offset and %%EOF follow it, so a comment before it moves nothing
_MARK = b"% A box printed by bedlam-rules\n"


def marked(pdf: bytes) -> bytes:
    """Add the mark, as a comment."""
    body, _, end = pdf.rpartition(_END)
    return body + _MARK + _END + end


def is_marked(pdf: bytes) -> bool:
    """Tell whether a PDF is as ``marked`` left it. An editor that saves one writes a new end."""
    return pdf.rpartition(_END)[0].endswith(_MARK)
