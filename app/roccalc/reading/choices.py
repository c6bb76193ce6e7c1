"""What the reader has met that a visitor may have to sort, order or pick from."""

from dataclasses import dataclass, field


@dataclass
class Choices:
    """Filled in while reading, so that it outlasts a refusal."""

    # How many rows have each value, by the first of the fields that take such values.
    values: dict[str, dict[str, int]] = field(default_factory=dict)
    filter_has_numbers: bool = False
    # Each column's words from low to high, as far as that is known.
    orders: dict[str, list[str]] = field(default_factory=dict)
    # Each class's column of scores, where one was found.
    class_columns: dict[str, str | None] = field(default_factory=dict)
