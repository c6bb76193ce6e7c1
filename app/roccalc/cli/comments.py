"""`roccalc comments`: approving and deleting what visitors have written."""

import textwrap
from collections.abc import Callable

import click

from roccalc.cli.operator import open_database
from roccalc.storage.feedback import FeedbackStore


@click.group(invoke_without_command=True)
@click.option("--approved", is_flag=True, help="List those that are shown instead.")
@click.pass_context
def comments(context: click.Context, approved: bool) -> None:
    """List the comments that wait for approval."""
    context.obj = FeedbackStore(context.with_resource(open_database()))
    if context.invoked_subcommand:
        return
    listed = context.obj.list_comments(is_approved=approved)
    for each in listed:
        click.echo(f"{each.id}  {each.created}  /{each.language}/{each.calculator}/  {each.name}")
        click.echo(textwrap.indent(each.text, "    ") + "\n")
    click.echo(f"{len(listed)} {'approved' if approved else 'waiting'}")


comment_numbers = click.argument(
    "numbers", nargs=-1, required=True, type=click.IntRange(1, 2**31 - 1)
)


@comments.command()
@comment_numbers
@click.pass_obj
def approve(store: FeedbackStore, numbers: tuple[int, ...]) -> None:
    """Show these comments on the site."""
    _for_each(numbers, store.approve)


@comments.command()
@comment_numbers
@click.pass_obj
def delete(store: FeedbackStore, numbers: tuple[int, ...]) -> None:
    """Remove these comments for good."""
    _for_each(numbers, store.delete)


def _for_each(numbers: tuple[int, ...], change: Callable[[int], bool]) -> None:
    if unknown := [str(number) for number in numbers if not change(number)]:
        raise click.ClickException(f"No such comment: {', '.join(unknown)}")
