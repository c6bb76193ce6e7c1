"""The calculators as Python functions, made from their records."""

import inspect
import re
import textwrap
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any

from roccalc import limits
from roccalc.analysis.result import Notice, Output, public_keys
from roccalc.calculators import CALCULATORS, phrases
from roccalc.calculators.shared.data_fields import list_roles
from roccalc.calculators.shared.fields import Trait
from roccalc.calculators.shared.intake import Intake
from roccalc.calculators.shared.options import is_unset, validate
from roccalc.calculators.shared.record import AnyCalculator, AnyStudy
from roccalc.calculators.shared.report_options import ReportOptions, report_of
from roccalc.errors import InputError, Problem, Refusal
from roccalc.reading import frames
from roccalc.report.description import Report
from roccalc.report.languages import DEFAULT_LANGUAGE, LANGUAGES
from roccalc.report.phrases import Phrases
from roccalc.report.render import files, terminal
from roccalc.report.render.drawing import Drawing
from roccalc.report.render.svg import render_svg


class Analysis:
    """A result. The keys of the API's reply are its attributes, and no list is cut."""

    def __init__(self, calculator: AnyCalculator, study: AnyStudy, report: Report[Any]) -> None:
        self._calculator, self._study, self._report = calculator, study, report

    def __getattr__(self, name: str) -> Any:
        keys = [] if name.startswith("_") else public_keys(self._report.result)
        if name not in keys:
            raise AttributeError(f"This result has no {name!r}. It has: {', '.join(keys)}")
        return getattr(self._report.result, name)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *public_keys(self._report.result)]

    @property
    def notices(self) -> list[Notice]:
        return Output(self._report.phrase.say).notices(self._report.result.notices)

    @property
    def paragraph(self) -> str:
        """Methods, results and cautions for a manuscript, even for a doubtful result."""
        return self._report.paragraph

    def paragraphs(self, **options: Any) -> dict[str, Any]:
        """The three apart, or the doubts in their way. It takes the options of `save`."""
        with _as_library(self._report.phrase):
            return self._report_with(options).paragraphs

    @property
    def downloads(self) -> list[str]:
        """The names that `save` knows."""
        return files.file_names(self._report)

    def to_dict(self) -> dict[str, Any]:
        return self._report.as_dict()

    def to_json(self) -> str:
        """The API's reply, whose lists have at most 1,000 entries."""
        return self._report.as_json(limits.LISTED_ENTRIES).decode()

    def save(self, path: str | PathLike[str], **options: Any) -> Path:
        """The download whose name ends the file's, or else the first with its extension.

        The options are report_language, column_names, units, class_names, figure_width,
        figure_dpi, figure_colours, figure_titles, x_titles, y_titles and confirmed.
        """
        target, phrase = Path(path), self._report.phrase
        own = re.sub(r"\.tif$", ".tiff", target.name.lower().replace("_", "-"))
        named = [name for name in self.downloads if f"-{own}".endswith(f"-{name}")]
        of_its_kind = [name for name in self.downloads if Path(name).suffix == Path(own).suffix]
        with _as_library(phrase):
            if not of_its_kind:
                choices = (*self.downloads,)
                raise Refusal(Problem("not_a_choice", {"value": target.name}, choices=choices))
            report = self._report_with(options)
            content = files.render_file(report, (named or of_its_kind)[0], None, phrase.language)
        with target.open("wb") as file:
            file.writelines(content)
        return target

    def _report_with(self, values: Mapping[str, Any]) -> Report[Any]:
        options, own = validate(ReportOptions, values), self._report
        phrase = phrases(LANGUAGES.get(options.report_language or "", own.phrase.language))
        return report_of(self._calculator, self._study, own.result, options, phrase)

    def __repr__(self) -> str:
        return f"<{self._report.headline.joined(', ')}>"

    def __str__(self) -> str:
        return terminal.render_text(self._report)

    def _repr_html_(self) -> str:
        report = self._report
        chart = next(iter(report.chart_titles), None)
        picture = str(render_svg(Drawing(report.chart(chart)))) if chart else ""
        return picture + terminal.render_html(report, next(iter(report.table_titles)))


def calculate(calculator: AnyCalculator, arguments: Mapping[str, Any], lang: str) -> Analysis:
    phrase = phrases(LANGUAGES.get(lang, DEFAULT_LANGUAGE))
    with _as_library(phrase):
        if lang not in LANGUAGES:
            choices = tuple(LANGUAGES)
            raise Refusal(Problem("not_a_choice", {"value": lang}, field="lang", choices=choices))
        values = {name: _plain(calculator, name, value) for name, value in arguments.items()}
        study = Intake(calculator).read(values)
        result = calculator.run(study)
    return Analysis(calculator, study, Report(calculator.description, result, phrase))


@contextmanager
def _as_library(phrase: Phrases) -> Iterator[None]:
    """Without the server's limits, and with refusals as sentences."""
    try:
        with limits.lifted():
            yield
    except Refusal as refusal:
        raise input_error(refusal.problems, phrase) from None


def input_error(problems: tuple[Problem, ...], phrase: Phrases) -> InputError:
    """A program cannot click, so each answer is spelled out as an argument."""
    lines = []
    for problem in problems:
        lines.append(phrase.say_with_place(problem))
        lines += [f"  {a.field}={a.value!r}  {phrase.say(a.label)}" for a in problem.answers]
        if problem.is_question and not problem.answers:
            lines.append(f"  {', '.join(problem.choices)}")
    error, first = InputError("\n".join(lines)), problems[0]
    error.code, error.field, error.row = first.code, first.field, first.row
    error.choices = list(first.choices)
    return error


def _plain(calculator: AnyCalculator, name: str, value: Any) -> Any:
    if is_unset(value):
        return None
    if name in calculator.inputs.fields_with(Trait.LIST):
        return frames.as_list(value, name)
    if name in calculator.inputs.fields_with(Trait.TABLE):
        return frames.as_table(value, name)
    return value.tolist() if hasattr(value, "tolist") else value


def _function(calculator: AnyCalculator) -> Callable[..., Analysis]:
    """Lists, or else the table, may come by position. Counts never: their order varies."""
    model = calculator.inputs.model_fields
    lists = [role.name for role in list_roles(calculator.roles)]
    is_table_first = "table" in calculator.example or (calculator.roles and not lists)
    positional = ["table"] if is_table_first else lists
    by_keyword = {name: field for name, field in model.items() if name not in positional}
    parameter = inspect.Parameter
    signature = inspect.Signature(
        [
            *(
                parameter(name, parameter.POSITIONAL_OR_KEYWORD, default=None)
                for name in positional
            ),
            *(
                parameter(
                    name,
                    parameter.KEYWORD_ONLY,
                    default=None if f.is_required() else f.default or None,
                )
                for name, f in by_keyword.items()
            ),
            parameter("lang", parameter.KEYWORD_ONLY, default=DEFAULT_LANGUAGE.code),
        ],
        return_annotation=Analysis,
    )

    def function(*data: Any, lang: str = DEFAULT_LANGUAGE.code, **options: Any) -> Analysis:
        is_table = len(data) == 1 and not options.keys() & {*lists, "table"} and _is_table(data[0])
        if is_table and calculator.roles:
            return calculate(calculator, {"table": data[0], **options}, lang)
        given = signature.bind(*data, **{n: options.pop(n) for n in positional if n in options})
        return calculate(calculator, given.arguments | options, lang)

    described = (
        f"{name}: {field.description}" for name, field in model.items() if field.description
    )
    function.__doc__ = "\n".join([textwrap.fill(calculator.summary), "", *described])
    function.__name__ = function.__qualname__ = calculator.id.replace("-", "_")
    function.__module__ = "roccalc"
    function.__signature__ = signature  # type: ignore[attr-defined]
    return function


def _is_table(value: object) -> bool:
    return frames.is_frame(value) or isinstance(value, str | bytes | PathLike)


FUNCTIONS = {function.__name__: function for function in map(_function, CALCULATORS)}
