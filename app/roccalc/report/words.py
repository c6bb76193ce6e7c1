"""The words for codes. Shared ones are in `names` and `messages`, a calculator's in its folder."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class Words:
    """Each value is a message of the catalogs. `messages` go by `code` or `code.variant`."""

    fields: Mapping[str, str] = field(default_factory=dict)
    messages: Mapping[str, str] = field(default_factory=dict)
    reasons: Mapping[str, str] = field(default_factory=dict)
    methods: Mapping[str, str] = field(default_factory=dict)
    # Named sets of codes with their words, for the templates.
    choices: Mapping[str, Mapping[str, str]] = field(default_factory=dict)

    def __or__(self, other: "Words") -> "Words":
        return Words(
            fields={**self.fields, **other.fields},
            messages={**self.messages, **other.messages},
            reasons={**self.reasons, **other.reasons},
            methods={**self.methods, **other.methods},
            choices={**self.choices, **other.choices},
        )
