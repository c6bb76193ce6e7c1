"""`roccalc links`: deleting a stored link whose secret is lost, or that must not stay."""

from urllib.parse import parse_qs, urlsplit

import click

from roccalc.cli.operator import open_database
from roccalc.storage.links import LinkStore


@click.group()
def links() -> None:
    """Manage stored links."""


@links.command()
@click.argument("addresses", nargs=-1, required=True, metavar="LINK...")
def delete(addresses: tuple[str, ...]) -> None:
    """Remove these links and their data for good. Give each one's address or its id."""
    ids = [parse_qs(urlsplit(each).query).get("link", [each])[0] for each in addresses]
    with open_database() as database:
        store = LinkStore(database, quota_bytes=0)
        unknown = [link_id for link_id in ids if not store.delete_by_id(link_id)]
    click.echo(f"{len(ids) - len(unknown)} deleted")
    if unknown:
        raise click.ClickException(f"No such link: {', '.join(unknown)}")
