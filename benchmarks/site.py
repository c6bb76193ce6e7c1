"""Whole requests over HTTP, against peers that work in their own process."""

import json
from functools import partial

from benchmarks import data, peers
from benchmarks.measuring import median_ms, print_races, print_table
from benchmarks.server import Server, as_json, multipart, serving

PAGE, API = "/tr/roc-auc/", "/api/v1/roc-auc"


def race_peers(server: Server) -> None:
    csv, small = data.csv(data.cases(data.MILLION)), data.cases(200)
    upload = multipart({"table": csv})
    lists = multipart({f"{column.name}s": "\n".join(map(str, column)) for column in small})
    print_races(
        "Over HTTP",
        [
            (
                "A million-row CSV to the whole page",
                partial(server.fetch, PAGE, upload),
                "pandas and scikit-learn",
                partial(peers.pandas_and_scikit_learn, csv),
                7,
            ),
            (
                "The same to the API's reply",
                partial(server.fetch, API, upload),
                "Polars and rapidstats",
                partial(peers.polars_and_rapid, csv),
                3,
            ),
            (
                "The whole Turkish page for 200 rows",
                partial(server.fetch, PAGE, lists),
                "scikit-learn and one matplotlib SVG",
                partial(peers.scikit_learn_and_svg, *(column.to_numpy() for column in small)),
                4,
            ),
        ],
    )


def time_stored_link(server: Server) -> None:
    table = data.csv(data.cases(100_000)).decode()
    request = as_json({"calculator": "roc-auc", "lang": "tr", "inputs": {"table": table}})
    make = partial(server.fetch, "/api/v1/links", request)
    # Each link is opened once, as a second reader would be given the first one's reply.
    links: list[str] = []
    calculating, making, opening = median_ms(
        partial(server.fetch, PAGE, multipart({"table": table})),
        lambda: links.append(json.loads(make())["url"]),
        lambda: server.fetch(links.pop()),
        rounds=21,
    )
    print_table(
        "A stored link of 100,000 rows",
        ("Calculate, ms", "Make, ms", "Open, ms", "Make and open", "Goal"),
        [(calculating, making, opening, f"{(making + opening) / calculating:.2f}×", "under 2×")],
    )


def run() -> None:
    with serving() as server:
        race_peers(server)
        time_stored_link(server)


if __name__ == "__main__":
    run()
