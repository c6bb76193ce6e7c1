"""The words for the refusals and questions about files."""

from roccalc.report.languages import N_
from roccalc.report.words import Words

MESSAGES = {
    "unreadable_file": N_(
        "This file could not be read. It may be damaged or protected by a password. "
        "Use a CSV, TSV, text, xlsx, xls or ods file."
    ),
    "unreadable_file.quotes": N_(
        "A quotation mark is left open or stands inside a cell. Remove it, or save the table "
        "again from your spreadsheet."
    ),
    "unreadable_file.path": N_("The file “%(value)s” could not be opened. Check its path."),
    "too_large.unpacked": N_(
        "Unpacked, this workbook is larger than the limit of %(limit)s MB. Save the sheet as CSV."
    ),
    "too_large.cells": N_(
        "A sheet spans more than the limit of %(limit)s cells. Delete stray cells far from "
        "the table, or save the sheet as CSV."
    ),
    "too_large.sheets": N_(
        "This workbook has more than the limit of %(limit)s sheets. Save the one you need as CSV."
    ),
    "choose_sheet": N_("Which sheet holds the data?"),
    "sheet": "%(value)s",
}

FILE_WORDS = Words(fields={"hidden_rows": N_("Hidden rows")}, messages=MESSAGES)
