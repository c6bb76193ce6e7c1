"""Reactions and comments. Neither holds anything of a calculation or of who sent it."""

from dataclasses import dataclass
from datetime import UTC, date, datetime

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from roccalc import limits
from roccalc.errors import Problem, Refusal
from roccalc.storage.database import Database, comments, reactions

REACTIONS = ("liked", "helpful", "confused", "disappointed", "inaccurate")


@dataclass(frozen=True)
class Comment:
    id: int
    calculator: str
    language: str
    created: date
    name: str
    text: str
    is_approved: bool


@dataclass(frozen=True)
class Feedback:
    """What one calculator's page shows: the counts, and the newest approved comments."""

    reactions: dict[str, int]
    comments: list[Comment]


class FeedbackStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def read(self, calculator: str) -> Feedback:
        counted = sa.select(reactions.c.kind, reactions.c.total).filter_by(calculator=calculator)
        newest = comments.select().filter_by(calculator=calculator, is_approved=True)
        newest = newest.order_by(comments.c.id.desc()).limit(limits.SHOWN_COMMENTS)
        with self._database.transaction() as connection:
            counts = {row.kind: row.total for row in connection.execute(counted)}
            shown = [Comment(**row) for row in connection.execute(newest).mappings()]
        return Feedback({kind: counts.get(kind, 0) for kind in REACTIONS}, shown[::-1])

    def react(self, calculator: str, kind: str) -> None:
        dialect = sqlite if self._database.is_sqlite else postgresql
        first = dialect.insert(reactions).values(calculator=calculator, kind=kind, total=1)
        one_more = first.on_conflict_do_update(
            index_elements=["calculator", "kind"], set_={"total": reactions.c.total + 1}
        )
        with self._database.transaction() as connection:
            connection.execute(one_more)

    def add_comment(self, calculator: str, language: str, name: str, text: str) -> None:
        """It waits for the operator. Only so many may wait, so that spam cannot fill the disk."""
        waiting = sa.select(sa.func.count()).where(~comments.c.is_approved)
        row = {"calculator": calculator, "language": language, "name": name, "text": text}
        with self._database.transaction() as connection:
            if connection.execute(waiting).scalar_one() >= limits.WAITING_COMMENTS:
                raise Refusal(Problem("store_full", variant="comments"))
            today = datetime.now(UTC).date()
            connection.execute(comments.insert(), row | {"created": today, "is_approved": False})

    def list_comments(self, *, is_approved: bool) -> list[Comment]:
        query = comments.select().filter_by(is_approved=is_approved).order_by(comments.c.id)
        with self._database.transaction() as connection:
            return [Comment(**row) for row in connection.execute(query).mappings()]

    def approve(self, comment_id: int) -> bool:
        """Whether there was such a comment."""
        approval = comments.update().filter_by(id=comment_id).values(is_approved=True)
        with self._database.transaction() as connection:
            return connection.execute(approval).rowcount > 0

    def delete(self, comment_id: int) -> bool:
        """Whether there was such a comment."""
        removal = comments.delete().filter_by(id=comment_id)
        return self._database.remove(lambda connection: connection.execute(removal).rowcount > 0)
