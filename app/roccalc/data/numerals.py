"""Numbers as text that reads back without doubt, in any language."""

import re

# One mark, after one to three digits with no leading zero and before exactly three.
EITHER_MARK = r"^[^0-9.,]*[1-9][0-9]{0,2}[.,][0-9]{3}[^0-9.,]*$"


has_either_mark = re.compile(EITHER_MARK).match


def serialize_number(value: float) -> str:
    """Every digit of `value`, with a decimal point that cannot be taken for a thousands mark."""
    text = repr(value + 0.0).removesuffix(".0")
    return text + "0" if has_either_mark(text) else text
