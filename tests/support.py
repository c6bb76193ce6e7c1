"""Made-up data and short ways to ask the calculators."""

import ast
import io
import socket
import subprocess
import sys
import time
import urllib.request
import zipfile
from contextlib import contextmanager
from os import environ
from pathlib import Path

import numpy as np
import pytest
import xlsxwriter
from bs4 import BeautifulSoup

from roccalc import limits
from roccalc.calculators import BY_ID
from roccalc.calculators.shared.intake import Intake
from roccalc.data.roles import SCORE
from roccalc.errors import Refusal

ROOT = Path(__file__).parent.parent
LANGUAGE_CODES = ["en", "de", "tr"]
EXAMPLE = dict(BY_ID["roc-auc"].example)
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def compute(calculator="roc-auc", /, **inputs):
    record = BY_ID[calculator]
    return record.run(Intake(record).read(inputs))


def problem(calculator="roc-auc", /, **inputs):
    with pytest.raises(Refusal) as caught:
        compute(calculator, **inputs)
    return caught.value.problems[0]


def dataset(calculator="roc-auc", /, **inputs):
    return Intake(BY_ID[calculator]).read(inputs).data


def columns_read(**inputs):
    """The classes as 1 and 0, and the scores, of the rows that count."""
    data = dataset(**inputs)
    return data.is_positive.astype(int).tolist(), data.used(data.numbers(SCORE).values).tolist()


def made_up_cases(rows, seed=0, digits=6):
    random = np.random.default_rng(seed)
    labels = (random.random(rows) < 0.4).astype(int)
    scores = 1 / (1 + np.exp(-random.normal(labels * 1.2 - 0.6)))
    return labels.tolist(), scores.round(digits).tolist()


def made_up_csv(rows, seed=0):
    labels, scores = made_up_cases(rows, seed)
    lines = (f"Name{i},{y},{s}" for i, (y, s) in enumerate(zip(labels, scores, strict=True)))
    return "\n".join(["patient,outcome,marker", *lines])


def workbook(**sheets):
    """An xlsx file with these rows on each named sheet."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for index, row in enumerate(rows):
                sheet.write_row(index, 0, row)
    return file.getvalue()


def far_flung_workbook():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", 1)
        sheet.write("XFD1048576", 1)
    return file.getvalue()


def repeating_ods(rows, columns, sheets=1):
    """A tiny ods file in which one cell is repeated over whole sheets."""
    sheet = (
        f'<table:table table:name="s%d"><table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell table:number-columns-repeated="{columns}" office:value-type="float" '
        'office:value="1"/></table:table-row></table:table>'
    )
    added = "".join(sheet % index for index in range(sheets)).encode()
    file, end = io.BytesIO(), b"</table:table>"
    with (
        zipfile.ZipFile(ROOT / "tests/reading/files/made_up.ods") as source,
        zipfile.ZipFile(file, "w") as archive,
    ):
        for name in source.namelist():
            archive.writestr(name, source.read(name).replace(end, end + added, 1))
    return file.getvalue()


def swelling_workbook():
    file = io.BytesIO(workbook(data=[[1, 2]]))
    with (
        zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/padding.xml", "w") as member,
    ):
        for _ in range(limits.UNPACKED_BYTES // limits.MEGABYTE):
            member.write(bytes(limits.MEGABYTE))
    return file.getvalue()


def soup(response):
    return BeautifulSoup(response.text, "html.parser")


def text_of(element):
    return " ".join(element.get_text().split())


def form_fields(page):
    """What a browser without script would send from this page."""
    fields = {}
    for control in page.select("#calculator :is(input, textarea, select)[name]"):
        kind = control.get("type")
        if kind == "file" or (kind in ("checkbox", "radio") and not control.has_attr("checked")):
            continue
        if control.name == "select":
            value = (control.select_one("[selected]") or control.option).get("value")
        else:
            value = control.get_text()[1:] if control.name == "textarea" else control.get("value")
        fields.setdefault(control["name"], []).append(value or "")
    return fields


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def running_site(folder, workers=1, **settings):
    """The real command on a free loopback port: its address and its process."""
    port = free_port()
    settings.setdefault("database_url", f"sqlite:///{folder / 'site.db'}")
    variables = {f"ROCCALC_{name.upper()}": str(value) for name, value in settings.items()}
    command = [
        Path(sys.executable).with_name("roccalc"),
        "serve",
        f"--port={port}",
        f"--workers={workers}",
    ]
    address, log = f"http://127.0.0.1:{port}", folder / f"server-{port}.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            command, cwd=folder, env=environ | variables, stdout=output, stderr=output
        )
    process.log = log
    try:
        wait_until_up(address, log)
        yield address, process
    finally:
        process.terminate()
        process.wait()


def workers_of(server):
    """Linux only."""
    children = Path(f"/proc/{server}/task/{server}/children").read_text().split()
    commands = {int(child): Path(f"/proc/{child}/cmdline").read_text() for child in children}
    return [child for child, command in commands.items() if "resource_tracker" not in command]


def wait_until_up(address, log):
    for _ in range(300):
        try:
            return DIRECT.open(f"{address}/healthz", timeout=30).close()
        except OSError:
            time.sleep(0.1)
    raise RuntimeError(log.read_text())


def codes_made_by(*makers):
    """Each `code` or `code.variant` that the source spells out in a call of one of these."""

    def texts(node):
        if isinstance(node, ast.IfExp):
            return texts(node.body) + texts(node.orelse)
        return [node.value] if isinstance(node, ast.Constant) else []

    codes = set()
    for path in (ROOT / "app").rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            function = getattr(call, "func", None)
            if getattr(function, "id", getattr(function, "attr", "")) in makers and call.args:
                variant = next((k.value for k in call.keywords if k.arg == "variant"), None)
                variant = variant or next(iter(call.args[3:]), None)
                if getattr(function, "id", "") in ("ask", "check_size"):
                    variant = None
                variants = texts(variant) if variant else [None]
                codes |= {f"{c}.{v}" if v else c for c in texts(call.args[0]) for v in variants}
    return codes
