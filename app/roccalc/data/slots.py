"""The places for a Dataset in a request or a link, and the names of their fields there."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Slot:
    table_field: str
    prefix: str

    def field(self, name: str) -> str:
        return self.prefix + name


MAIN = Slot("table", "")
# The data on which a threshold is chosen or a correction learned. Its wire name is permanent.
DERIVATION = Slot("validation", "validation_")
