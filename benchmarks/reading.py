"""Reading a million rows in each form, against the clean CSV. The goal is 3× at worst."""

import json
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import polars as pl

from benchmarks import data
from benchmarks.measuring import median_ms, memory_mb, peak_mb, print_table
from roccalc.calculators import BY_ID
from roccalc.calculators.shared.intake import Intake

Inputs = dict[str, str | bytes | list[str]]


def text_forms() -> Iterator[tuple[str, Inputs]]:
    clean = data.cases(data.MILLION)
    words, score = data.with_word_labels(clean), pl.col("score")
    yield "Clean CSV", {"table": data.csv(clean)}
    yield "Decimal commas", {"table": data.csv(clean, decimal_comma=True)}
    yield "Word labels", {"table": data.csv(words)}
    gaps = clean.with_columns(pl.when(pl.int_range(pl.len()) % 10 > 0).then(score))
    yield "A tenth missing", {"table": gaps.write_csv(null_value="NA").encode()}
    turkish = words.with_columns(gaps["score"]).write_csv(
        separator=";", decimal_comma=True, null_value="#YOK", line_terminator="\r\n"
    )
    yield "Turkish Excel: all three, Windows-1254, CRLF", {"table": turkish.encode("windows-1254")}
    yield "UTF-16", {"table": clean.write_csv(separator="\t").encode("utf-16")}
    yield "Every cell quoted", {"table": clean.write_csv(quote_style="always").encode()}
    yield "Aligned with spaces", {"table": data.csv(clean).replace(b",", b"   ")}
    percent = clean.with_columns(
        score="%" + (score * 100).round(4).cast(pl.String).str.replace(r"\.", ",")
    )
    yield "Percentages", {"table": data.csv(percent, decimal_comma=True)}
    grouped = (score * 1e5).round(2).cast(pl.String).str.replace(r"(\d)(\d{3})\.", "$1'$2.")
    thousands = clean.with_columns(grouped.str.replace_many([".", "'"], [",", "."]))
    yield "Thousands marks", {"table": data.csv(thousands, decimal_comma=True)}
    yield "A table in the labels box", {"labels": clean.write_csv(separator="\t")}

    limited = pl.when(score < 0.1).then(pl.lit("<0.1")).otherwise(score.cast(pl.String))
    yield "Detection limits", {"table": data.csv(clean.with_columns(score=limited))}
    words_by_rank = dict(enumerate(["low", "medium", "high"]))
    graded = (score * 3).cast(pl.Int8).replace_strict(words_by_rank)
    yield "Ordered words", {"table": data.csv(clean.with_columns(graded))}
    coded = pl.when(pl.int_range(pl.len()) % 10 > 0).then(score).otherwise(999)
    yield "A tenth coded 999", {"table": data.csv(clean.with_columns(coded)), "missing": "999"}
    with_ids = clean.with_row_index("id")
    named = {"label_column": clean.columns[0], "score_column": "score"}
    yield "Ids and a summary row", {"table": data.csv(with_ids) + b"Max,1,1\n", **named}
    halves = {"filter_column": "id", "filter_min": str(data.MILLION // 2)}
    yield "A row filter", {"table": data.csv(with_ids), **named, **halves}
    groups = pl.DataFrame({"ill": clean["score"][::2], "well": clean["score"][1::2]})
    yield (
        "A column for each group",
        {
            "table": data.csv(groups),
            "layout": "groups",
            "positive_scores_column": "ill",
            "negative_scores_column": "well",
        },
    )
    bands = clean.select("score", bad=pl.col("label") + 1, good=pl.int_range(pl.len()) % 9)
    counts = {"positive_count_column": "bad", "negative_count_column": "good"}
    yield "Counts for each band", {"table": data.csv(bands), "score_column": "score", **counts}
    diagnoses = clean.with_columns(pl.col("label") * 2 + pl.int_range(pl.len()) % 2)
    sides = {"positive": ["2", "3"], "negative": ["0"]}
    yield "Four classes, one left out", {"table": data.csv(diagnoses), **named, **sides}
    pycaret = clean.with_columns(pl.max_horizontal(score, 1 - score), guess=score.round().cast(int))
    yield (
        "The predicted class's probability",
        {"table": data.csv(pycaret), **named, "prediction_column": "guess"},
    )
    stata = clean.with_columns(pl.when(score > 0.1).then(score.cast(str)).otherwise(pl.lit(".a")))
    yield "Stata's .a", {"table": data.csv(stata.rename({stata.columns[1]: "score"}))}
    some = percent["score"].zip_with(clean["score"] > 0.1, percent["score"].str.slice(1))
    mixed = data.csv(clean.with_columns(some), decimal_comma=True)
    yield "Some without their percent sign", {"table": mixed, "percent": "yes"}
    yield "A repeated heading", {"table": data.csv(clean[::2]) + data.csv(clean[1::2])}

    labels_by_id, scores_by_id = (with_ids.select("id", name) for name in clean.columns)
    yield (
        "Two lists with ids",
        {"labels": labels_by_id.write_csv(), "scores": scores_by_id.write_csv()},
    )
    shuffled = scores_by_id.sample(fraction=1, shuffle=True, seed=0).write_csv()
    yield "The same, in another order", {"labels": labels_by_id.write_csv(), "scores": shuffled}

    text = clean.cast(pl.String)
    for name, start, separator, end in [
        ("Two pasted columns", "", "\r\n", ""),
        ("Two lists with semicolons", "", "; ", ""),
        ("Two lists with spaces", "", " ", ""),
        ("Two Python lists", "[", ", ", "]"),
        ("Two lists of tensors", "[tensor(", "), tensor(", ")]"),
    ]:
        labels, scores = (start + column.str.join(separator).item() + end for column in text)
        yield name, {"labels": labels, "scores": scores}


def json_forms() -> Iterator[tuple[str, Inputs]]:
    frame, score = data.cases(data.MILLION), pl.col("score")
    gaps = frame.with_columns(pl.when(pl.int_range(pl.len()) % 10 > 0).then(score))
    records, pandas = frame.write_json(), frame.to_pandas()
    limited = frame.with_columns(pl.when(score >= 0.1).then(score)).write_json()
    for name, text in [
        ("Lines", frame.write_ndjson()),
        ("Lines, a tenth NaN", gaps.write_ndjson().replace("null", "NaN")),
        ("Lines, word labels", data.with_word_labels(frame).write_ndjson()),
        ("records", records),
        ("records in an object", f'{{"model":"a","rows":{records}}}'),
        ("records, indented", json.dumps(frame.to_dicts(), indent=2)),
        ("records, numbers mixed with limits", limited.replace("null", '"<0.1"')),
        ("with a list for each column", json.dumps(frame.to_dict(as_series=False))),
        *(
            (f"in pandas' shape {shape}", pandas.to_json(orient=shape, double_precision=15))
            for shape in ("columns", "split", "index")
        ),
    ]:
        yield f"JSON {name}", {"table": text.encode()}


def forms() -> Iterator[tuple[str, Inputs]]:
    yield from text_forms()
    yield from json_forms()


def read(inputs: Inputs) -> object:
    return Intake(BY_ID["roc-auc"]).read(inputs)


def memory_to_read(inputs: Inputs) -> float:
    idle = memory_mb("self")
    return peak_mb(lambda: read(inputs)) - idle


def rows() -> Iterator[Sequence[object]]:
    clean = next(forms())[1]
    # A fresh process for each, as memory that an earlier form freed would hide the next one's.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
        for name, inputs in forms():
            ms, clean_ms = median_ms(lambda: read(inputs), lambda: read(clean), rounds=5)  # noqa: B023
            yield (
                name,
                ms,
                f"{ms / clean_ms:.1f}×",
                round(fresh.submit(memory_to_read, inputs).result()),
            )


def run() -> None:
    print_table("Reading a million rows", ("Form", "ms", "Of the clean CSV", "Peak MB"), rows())


if __name__ == "__main__":
    run()
