"""The `roccalc` command."""

from importlib import import_module

import click

OPERATOR_COMMANDS = ("serve", "comments")


class _Commands(click.Group):
    """Loads only the command that is asked for: a calculation needs no server and no database."""

    def list_commands(self, context: click.Context) -> list[str]:
        return list(OPERATOR_COMMANDS)

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        if name not in OPERATOR_COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"roccalc.cli.{name}"), name)
        return command


@click.group(cls=_Commands)
@click.version_option(package_name="roccalc")
def main() -> None:
    """Calculators that tell how good a classifier or diagnostic test is."""
