"""The Word report, the workbook and the largest figure, over HTTP."""

from functools import partial

from benchmarks import data
from benchmarks.measuring import median_ms, print_table
from benchmarks.server import Fields, Server, multipart, serving
from roccalc.calculators import CALCULATORS

GOAL_MS = 1_000
LARGEST = {"figure_width": "183", "figure_dpi": "1200"}


def download_ms(
    server: Server, calculator: str, name: str, fields: Fields, rounds: int = 5
) -> float:
    work = partial(server.fetch, f"/tr/{calculator}/export/{name}", multipart(fields))
    return median_ms(work, rounds=rounds)[0]


def word_row(server: Server, calculator: str, what: str, fields: Fields) -> tuple[object, ...]:
    word, workbook = (
        download_ms(server, calculator, name, fields) for name in ("report.docx", "tables.xlsx")
    )
    goal = f"under {GOAL_MS:,}" + (" **missed**" if word >= GOAL_MS else "")
    return calculator, what, word, goal, workbook


def main() -> None:
    tables = {rows: {"table": data.csv(data.cases(rows))} for rows in (1_000, 100_000)}
    with serving() as server:
        rows = [word_row(server, c.id, "Its example", dict(c.example)) for c in CALCULATORS]
        rows += [word_row(server, "roc-auc", f"{n:,} rows", table) for n, table in tables.items()]
        headings = ("Calculator", "Data", "report.docx, ms", "Goal", "tables.xlsx, ms")
        print_table("Reports", headings, rows)
        print_table(
            "An ROC curve at 183 mm and 1,200 dpi",
            ("Kind", "ms"),
            (
                (kind, download_ms(server, "roc-auc", f"roc.{kind}", tables[1_000] | LARGEST, 1))
                for kind in ("svg", "pdf", "png", "tiff")
            ),
        )


if __name__ == "__main__":
    main()
