"""A report's tables as plain text, and as the HTML that a notebook shows."""

import textwrap
from html import escape
from typing import Any

from tabulate import tabulate

from roccalc.report.description import Report
from roccalc.report.table import Part

WIDTH = 100
HEADING_WIDTH = 14


def render_text(report: Report[Any]) -> str:
    blocks = [report.headline.joined(" · ")]
    said = map(report.phrase.say, [*report.result.reading, *report.result.notices])
    blocks += [textwrap.fill(sentence, WIDTH) for sentence in said]
    for name, title in report.table_titles.items():
        table = report.table(name)
        parts = "\n\n".join(_tabulate(part, "simple") for part in table.shown(report.phrase))
        notes = textwrap.fill(" ".join(table.notes), WIDTH)
        blocks.append(f"{title}\n{'=' * len(title)}\n{parts}\n{notes}".rstrip())
    return "\n\n".join(blocks)


def render_html(report: Report[Any], table_name: str) -> str:
    table = report.table(table_name)
    sentences = [*table.notes, *map(report.phrase.say, report.result.notices)]
    parts = [_tabulate(part, "html") for part in table.shown(report.phrase)]
    return "".join([*parts, *(f"<p>{escape(sentence)}</p>" for sentence in sentences)])


def _tabulate(part: Part, layout: str) -> str:
    return tabulate(
        [[f"{cell.text} {cell.aside}".strip() for cell in row] for row in part.rows],
        [textwrap.fill(h, HEADING_WIDTH, break_long_words=False) for h in part.headings],
        tablefmt=layout,
        disable_numparse=True,
        colalign=["left", *["right"] * (len(part.headings) - 1)],
    )
