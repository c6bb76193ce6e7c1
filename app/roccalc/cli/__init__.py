"""The `roccalc` command."""

from importlib import import_module

import click

OPERATOR_COMMANDS = ("serve", "comments", "links")


class _Commands(click.Group):
    """Loads only what is asked for: a calculation needs no server, nor the server NumPy."""

    def list_commands(self, context: click.Context) -> list[str]:
        from roccalc.calculators import BY_ID

        return [*BY_ID, *OPERATOR_COMMANDS]

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        if name in OPERATOR_COMMANDS:
            command: click.Command = getattr(import_module(f"roccalc.cli.{name}"), name)
            return command
        from roccalc.calculators import BY_ID
        from roccalc.cli.calculate import command_for

        return command_for(BY_ID[name]) if name in BY_ID else None


@click.group(cls=_Commands)
@click.version_option(package_name="roccalc")
def main() -> None:
    """Calculators that tell how good a classifier or diagnostic test is."""
