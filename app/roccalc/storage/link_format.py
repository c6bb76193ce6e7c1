"""A link's inputs as bytes. Every version that was ever written must keep opening.

Version 1 is a ZIP archive. `options.json` maps field names to text or lists of text. Each list of
data is `lists/<field>.parquet` and each table `tables/<field>.parquet`, compressed with zstd.
"""

import io
import json
import zipfile
from collections.abc import Mapping
from pathlib import PurePosixPath

import polars as pl

VERSION = 1

Value = str | list[str] | pl.Series | pl.DataFrame


def pack(inputs: Mapping[str, Value]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        options = {name: value for name, value in inputs.items() if isinstance(value, str | list)}
        archive.writestr(zipfile.ZipInfo("options.json"), json.dumps(options))
        for name, value in inputs.items():
            if isinstance(value, pl.Series):
                _write(archive, f"lists/{name}.parquet", value.to_frame(name))
            elif isinstance(value, pl.DataFrame):
                _write(archive, f"tables/{name}.parquet", value)
    return packed.getvalue()


def unpack(payload: bytes, version: int) -> dict[str, Value]:
    if version != VERSION:
        raise NotImplementedError(f"Link format {version} needs a newer roccalc")
    with zipfile.ZipFile(io.BytesIO(payload)) as archive:
        inputs: dict[str, Value] = json.loads(archive.read("options.json"))
        for path in map(PurePosixPath, archive.namelist()):
            if path.suffix == ".parquet":
                frame = pl.read_parquet(archive.read(str(path)))
                inputs[path.stem] = frame.to_series() if path.parent.name == "lists" else frame
    return inputs


def _write(archive: zipfile.ZipFile, path: str, frame: pl.DataFrame) -> None:
    parquet = io.BytesIO()
    # Plain text columns: how Polars annotates its own types may change between its versions.
    frame = frame.cast({pl.Enum: pl.String})
    frame.write_parquet(parquet, compression="zstd", compression_level=1, statistics=False)
    # A bare ZipInfo has no time of day, which the link has no need to keep.
    archive.writestr(zipfile.ZipInfo(path), parquet.getbuffer())
