"""Stored links: made on request, opened by an unguessable id, deleted by a separate secret."""

import hashlib
import hmac
import re
import secrets
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from roccalc import effort
from roccalc.data.canonical import Fields
from roccalc.errors import Problem, Refusal
from roccalc.storage import link_format
from roccalc.storage.database import Database, links, usage
from roccalc.storage.faults import FULL, StoreFault

TOKEN_BYTES = 16


@dataclass(frozen=True)
class NewLink:
    id: str
    secret: str


@dataclass(frozen=True)
class StoredLink:
    calculator: str
    fields: Fields


def new_token() -> str:
    """Hex, because chat programs cut a link that ends in "-" or "_"."""
    return secrets.token_hex(TOKEN_BYTES)


class LinkStore:
    def __init__(self, database: Database, quota_bytes: int) -> None:
        self._database = database
        self._quota_bytes = quota_bytes

    def create(self, calculator: str, fields: Fields, token: str | None = None) -> NewLink:
        """Returns only once the link is committed.

        The same `token` and fields give the same link, so a repeated request stores nothing more.
        """
        payload = link_format.pack(fields)
        secret = _derive(token or new_token(), calculator.encode() + payload)
        link = NewLink(_derive(secret, b"id"), secret)
        row = {
            "id": link.id,
            "secret_hash": _hash(secret),
            "calculator": calculator,
            "created": datetime.now(UTC).date(),
            "format": link_format.VERSION,
            "size": len(payload),
            "payload": payload,
        }
        try:
            self._insert(row)
        except StoreFault as fault:
            raise Refusal(Problem("store_full")) if fault.cause == FULL else fault from None
        return link

    def _insert(self, row: dict[str, Any]) -> None:
        size_after = usage.c.size + row["size"]
        with self._database.transaction() as connection:
            # Also a lock: of two equal requests, the second waits here and then finds the link.
            connection.execute(usage.update().values(size=usage.c.size))
            if connection.execute(sa.select(links.c.id).filter_by(id=row["id"])).first():
                return
            reserve = usage.update().where(size_after <= self._quota_bytes).values(size=size_after)
            if connection.execute(reserve).rowcount == 0:
                raise Refusal(Problem("store_full"))
            connection.execute(links.insert(), row)

    def open(self, link_id: str) -> StoredLink:
        effort.expect("stored", self._find(_with_id(link_id), links.c.size).size)
        row = self._find(_with_id(link_id), links.c.calculator, links.c.format, links.c.payload)
        return StoredLink(row.calculator, link_format.unpack(row.payload, row.format))

    def require_id(self, link_id: str) -> None:
        self._find(_with_id(link_id), links.c.id)

    def require_secret(self, secret: str) -> None:
        self._find(links.c.secret_hash == _hash(secret), links.c.id)

    def delete(self, secret: str) -> None:
        if not self._delete(links.c.secret_hash == _hash(secret)):
            raise _no_such_link()

    def delete_by_id(self, link_id: str) -> bool:
        """For the operator. Whether there was such a link."""
        return self._delete(_with_id(link_id))

    def _delete(self, condition: sa.ColumnElement[bool]) -> bool:
        def remove(connection: sa.Connection) -> bool:
            removal = links.delete().where(condition).returning(links.c.size)
            if (size := connection.execute(removal).scalar()) is not None:
                connection.execute(usage.update().values(size=usage.c.size - size))
            return size is not None

        return self._database.remove(remove)

    def _find(self, condition: sa.ColumnElement[bool], *columns: sa.Column[Any]) -> sa.Row[Any]:
        with self._database.transaction() as connection:
            row = connection.execute(sa.select(*columns).where(condition)).first()
        if row is None:
            raise _no_such_link()
        return row


def _with_id(link_id: str) -> sa.ColumnElement[bool]:
    return links.c.id == link_id if re.fullmatch("[0-9a-f]+", link_id) else sa.false()


def _derive(key: str, content: bytes) -> str:
    return hmac.digest(key.encode(), content, "sha256")[:TOKEN_BYTES].hex()


def _hash(secret: str) -> str:
    """Only this is kept, so a copy of the database cannot delete anything."""
    return hashlib.sha256(secret.encode()).hexdigest()


def _no_such_link() -> Refusal:
    return Refusal(Problem("not_found", variant="link"))
