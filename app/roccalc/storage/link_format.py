"""A link's fields as bytes. Every version that was ever written must keep opening.

Each is a ZIP archive in which `options.json` maps field names to text or lists of text, and data
is Parquet. Version 1 has `lists/<field>.parquet` and `tables/<field>.parquet`. Version 2 holds the
canonical form, with each column in `columns/<field>.<number>.parquet`.
"""

import io
import json
import zipfile
from pathlib import PurePosixPath

import polars as pl

from roccalc import effort
from roccalc.data.canonical import Fields, Value

VERSION = 2


def pack(fields: Fields) -> bytes:
    packed, options = io.BytesIO(), dict[str, list[str]]()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, values in fields.items():
            for number, value in enumerate(values):
                if isinstance(value, str):
                    options.setdefault(name, []).append(value)
                else:
                    _write(archive, f"columns/{name}.{number}.parquet", pl.DataFrame({name: value}))
        archive.writestr(zipfile.ZipInfo("options.json"), json.dumps(options))
    return packed.getvalue()


def unpack(payload: bytes, version: int) -> Fields:
    if version > VERSION:
        raise NotImplementedError(f"Link format {version} needs a newer roccalc")
    with zipfile.ZipFile(io.BytesIO(payload)) as archive:
        options = json.loads(archive.read("options.json"))
        fields: dict[str, list[Value]] = {
            name: value if isinstance(value, list) else [value]
            for name, value in options.items()
            if value
        }
        cells = 0
        for path in map(PurePosixPath, archive.namelist()):
            if path.suffix == ".parquet":
                parquet = archive.read(str(path))
                cells += _count_cells(parquet)
                effort.expect("values", cells)
                frame = pl.read_parquet(parquet)
                value = frame if path.parent.name == "tables" else frame.to_series()
                fields.setdefault(path.name.partition(".")[0], []).append(value)
    return fields


def _count_cells(parquet: bytes) -> int:
    """From the footer alone."""
    rows = pl.scan_parquet(parquet)
    return int(rows.select(pl.len()).collect().item()) * len(rows.collect_schema())


def _write(archive: zipfile.ZipFile, path: str, frame: pl.DataFrame) -> None:
    parquet = io.BytesIO()
    # Plain text columns: how Polars annotates its own types may change between its versions.
    frame = frame.cast({pl.Enum: pl.String})
    frame.write_parquet(parquet, compression="zstd", compression_level=1, statistics=False)
    # A bare ZipInfo has no time of day, which the link has no need to keep.
    archive.writestr(zipfile.ZipInfo(path), parquet.getbuffer())
