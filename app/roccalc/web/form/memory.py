"""What a page remembers of its earlier steps. It lives in one hidden field, never on the server."""

from pydantic import BaseModel, Field, ValidationError

FIELD = "memory"
MOST_LINKS = 20


class KnownLink(BaseModel):
    """A stored link. Its secret is known only if it was made on this page."""

    result: str
    id: str = Field(pattern="^[0-9a-f]{1,32}$")
    calculator: str
    secret: str = Field("", pattern="^[0-9a-f]{0,32}$")


class Memory(BaseModel):
    # The calculator whose form this was, and the one whose example stands in for empty boxes.
    calculator: str = ""
    example: str = ""
    # What the answers in force were given for: a fingerprint of each box, and the columns in use.
    fingerprints: dict[str, str] = {}
    columns: dict[str, list[str]] = {}
    # Visible controls whose value came with these data, and goes with them unless it is changed.
    tied: dict[str, str] = {}
    # Every column of these data in which lower scores are positive, in use or not.
    lower_columns: list[str] = []
    # The doubts about the result that the visitor has dismissed.
    confirmed: list[str] = []
    # The fields of other calculators, for the way back.
    set_aside: dict[str, str | list[str]] = {}
    # What the controls of the report hold, by their names.
    report: dict[str, str] = {}
    # The result that the page shows.
    result: str = ""
    # Makes storing safe to repeat.
    token: str = Field("", pattern="^([0-9a-f]{32})?$")
    links: list[KnownLink] = Field([], max_length=MOST_LINKS)

    @classmethod
    def read(cls, text: str) -> "Memory":
        """It comes from a browser. A damaged one is as good as none."""
        try:
            return cls.model_validate_json(text or "{}")
        except ValidationError:
            return cls()

    def as_text(self) -> str:
        return self.model_dump_json(exclude_defaults=True)

    def of_links_only(self) -> "Memory":
        return Memory(token=self.token, links=self.links)
