"""Stored links: made on request, opened by an unguessable id, deleted by a separate secret."""

import hashlib
import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from roccalc.errors import Problem, Refusal
from roccalc.storage import link_format
from roccalc.storage.database import Database, links, usage

TOKEN_BYTES = 16


@dataclass(frozen=True)
class NewLink:
    id: str
    secret: str


@dataclass(frozen=True)
class StoredLink:
    calculator: str
    inputs: dict[str, link_format.Value]


class LinkStore:
    def __init__(self, database: Database, quota_bytes: int) -> None:
        self._database = database
        self._quota_bytes = quota_bytes

    def create(self, calculator: str, inputs: Mapping[str, link_format.Value]) -> NewLink:
        """Returns only once the link is committed."""
        # Hex, because chat programs cut a link that ends in "-" or "_".
        link = NewLink(secrets.token_hex(TOKEN_BYTES), secrets.token_hex(TOKEN_BYTES))
        payload = link_format.pack(inputs)
        size_after = usage.c.size + len(payload)
        with self._database.transaction() as connection:
            reserve = usage.update().where(size_after <= self._quota_bytes).values(size=size_after)
            if connection.execute(reserve).rowcount == 0:
                raise Refusal(Problem("store_full"))
            row = {
                "id": link.id,
                "secret_hash": _hash(link.secret),
                "calculator": calculator,
                "created": datetime.now(UTC).date(),
                "format": link_format.VERSION,
                "size": len(payload),
                "payload": payload,
            }
            connection.execute(links.insert(), row)
        return link

    def open(self, link_id: str) -> StoredLink:
        row = self._find(_with_id(link_id), links.c.calculator, links.c.format, links.c.payload)
        return StoredLink(row.calculator, link_format.unpack(row.payload, row.format))

    def require_id(self, link_id: str) -> None:
        self._find(_with_id(link_id), links.c.id)

    def require_secret(self, secret: str) -> None:
        self._find(links.c.secret_hash == _hash(secret), links.c.id)

    def delete(self, secret: str) -> None:
        removal = links.delete().where(links.c.secret_hash == _hash(secret)).returning(links.c.size)
        with self._database.transaction() as connection:
            size = connection.execute(removal).scalar()
            if size is None:
                raise _no_such_link()
            connection.execute(usage.update().values(size=usage.c.size - size))

    def _find(self, condition: sa.ColumnElement[bool], *columns: sa.Column[Any]) -> sa.Row[Any]:
        with self._database.transaction() as connection:
            row = connection.execute(sa.select(*columns).where(condition)).first()
        if row is None:
            raise _no_such_link()
        return row


def _with_id(link_id: str) -> sa.ColumnElement[bool]:
    if not re.fullmatch("[0-9a-f]+", link_id):
        raise _no_such_link()
    return links.c.id == link_id


def _hash(secret: str) -> str:
    """Only this is kept, so a copy of the database cannot delete anything."""
    return hashlib.sha256(secret.encode()).hexdigest()


def _no_such_link() -> Refusal:
    return Refusal(Problem("not_found", variant="link"))
