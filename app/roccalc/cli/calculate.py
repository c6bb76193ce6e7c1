"""`roccalc <id>`: one command for each calculator, made from its record."""

import re
from typing import Any, BinaryIO

import click

from roccalc import library
from roccalc.calculators.shared.fields import Trait
from roccalc.calculators.shared.options import Options
from roccalc.calculators.shared.record import AnyCalculator
from roccalc.calculators.shared.report_options import ReportOptions
from roccalc.errors import InputError
from roccalc.report.languages import DEFAULT_LANGUAGE, LANGUAGES


def command_for(calculator: AnyCalculator) -> click.Command:
    def run(lang: str, json: bool, out: tuple[str, ...], **given: Any) -> None:
        options = {name: given.pop(name) for name in ReportOptions.model_fields}
        try:
            arguments = {name: _read(value) for name, value in given.items()}
            analysis = library.calculate(calculator, arguments, lang)
            for path in out:
                analysis.save(path, **options)
            if any(path.lower().endswith(".docx") for path in out):
                _warn_of_doubts(analysis.paragraphs(**options)["doubts"])
        except InputError as error:
            raise click.ClickException(_with_flags(error, calculator)) from None
        except OSError as error:
            raise click.FileError(error.filename, error.strerror) from None
        # As bytes, since a redirected stream on Windows has no ≥ or −.
        click.echo((analysis.to_json() if json else str(analysis)).encode())

    return click.Command(
        calculator.id,
        callback=run,
        params=[*_parameters(calculator.inputs), *_outputs(), *_parameters(ReportOptions)],
        short_help=calculator.title,
        help=f"{calculator.title}. FILE is a table, or - for standard input."
        if calculator.roles
        else f"{calculator.title}.",
    )


def _parameters(inputs: type[Options]) -> list[click.Parameter]:
    parameters: list[click.Parameter] = []
    for name, field in inputs.model_fields.items():
        is_file = name in inputs.fields_with(Trait.TABLE)
        if name == "table":
            file = click.Argument([name], type=click.File("rb"), required=False, metavar="[FILE]")
            parameters.append(file)
            continue
        if inputs is ReportOptions and field.annotation is bool:
            parameters.append(click.Option([_flag(name)], is_flag=True, help=field.description))
            continue
        default = (
            "" if field.is_required() or not field.default else f"  [default: {field.default}]"
        )
        option = click.Option(
            [_flag(name), name],
            type=click.File("rb") if is_file else str,
            multiple=name in inputs.fields_with(Trait.MANY),
            help=f"{field.description or ''}{default}",
        )
        parameters.append(option)
    return parameters


def _outputs() -> list[click.Parameter]:
    return [
        click.Option(
            ["--lang"],
            type=click.Choice(list(LANGUAGES)),
            default=DEFAULT_LANGUAGE.code,
            help="The language of words and number formats.",
        ),
        click.Option(["--json"], is_flag=True, help="Print the API's reply, and not the tables."),
        click.Option(
            ["--out"],
            type=click.Path(dir_okay=False),
            multiple=True,
            help="Save the download of this name or extension.",
        ),
    ]


def _warn_of_doubts(doubts: list[str]) -> None:
    if doubts:
        advice = "The Word report has no paragraphs. Reverse the result, or add --confirmed."
        click.echo(" ".join([*doubts, advice]).encode(), err=True)


def _read(value: BinaryIO | object) -> object:
    """An empty file is one empty line, so that it is refused and never passed over."""
    return (value.read() or b"\n") if hasattr(value, "read") else value


def _flag(field: str) -> str:
    return f"--{field.replace('_', '-')}"


def _with_flags(error: InputError, calculator: AnyCalculator) -> str:
    """The library spells answers as arguments."""
    text = re.sub(r"(?m)^  (\w+)=", lambda answer: f"  {_flag(answer[1])} ", str(error))
    if error.code != "choose_columns":
        return text
    prefix = "" if error.field in ("table", "labels") else f"{error.field}_"
    flags = [prefix + role.column_field for role in calculator.roles if role.is_required]
    known = [_flag(name) for name in flags if name in calculator.inputs.model_fields]
    return f"{text}\n  ({', '.join(known)})"
