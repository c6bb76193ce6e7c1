"""Why the store failed, in a word for the log. A database's own message may quote a row."""

import errno
import sqlite3

from sqlalchemy.exc import TimeoutError as PoolTimeout

from roccalc.errors import Problem, Refusal

LOCKED, FULL, MISSING = "locked", "full", "missing"

SQLITE_CAUSES = {
    sqlite3.SQLITE_BUSY: LOCKED,
    sqlite3.SQLITE_LOCKED: LOCKED,
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_CANTOPEN: MISSING,
    sqlite3.SQLITE_READONLY: "read-only",
    sqlite3.SQLITE_CORRUPT: "damaged",
    sqlite3.SQLITE_NOTADB: "damaged",
    sqlite3.SQLITE_IOERR: "not readable or not writable",
}
POSTGRESQL_CAUSES = {"55P03": LOCKED, "53100": FULL, "42P01": MISSING, "25006": "read-only"}
SYSTEM_CAUSES = {
    errno.ENOSPC: FULL,
    errno.ENOENT: MISSING,
    errno.ENOTDIR: MISSING,
    errno.EEXIST: MISSING,  # a file stands where its folder should be
    errno.EACCES: "read-only",
    errno.EROFS: "read-only",
}


class StoreFault(Refusal):
    def __init__(self, cause: str) -> None:
        super().__init__(Problem("store_down"))
        self.cause = cause


def cause_of(error: Exception) -> str:
    fault = getattr(error, "orig", error)
    if isinstance(fault, PoolTimeout):  # every connection is waiting for the lock
        return LOCKED
    if isinstance(fault, sqlite3.Error):
        primary_code = getattr(fault, "sqlite_errorcode", 0) & 0xFF
        cause = SQLITE_CAUSES.get(primary_code)
    elif isinstance(fault, OSError):
        cause = SYSTEM_CAUSES.get(fault.errno or 0)
    else:
        cause = POSTGRESQL_CAUSES.get(getattr(fault, "sqlstate", ""))
    return cause or f"out of reach ({type(fault).__name__})"
