"""The words for the refusals and questions about files."""

from roccalc.report.languages import N_
from roccalc.report.words import Words

MESSAGES = {
    "unreadable_file": N_(
        "This kind of file cannot be read. Use CSV, text, Excel, ods, SPSS, Stata, SAS, Parquet or"
        " JSON."
    ),
    "unreadable_file.damaged": N_(
        "This file is damaged or incomplete. Save or download it again, or save the table as CSV."
    ),
    "unreadable_file.password": N_(
        "This file is protected by a password. Save a copy without one."
    ),
    "unreadable_file.document": N_(
        "This is a document (%(value)s), not a data file. Copy the table in it, and paste it here."
    ),
    "unreadable_file.image": N_(
        "This is an image. Use the file that holds the numbers, or type them in."
    ),
    "unreadable_file.r_data": N_(
        "This is an R data file. In R, save the table with write.csv(), and use that file."
    ),
    "unreadable_file.archive": N_(
        "This is a compressed archive. Unpack it, and use the data file inside."
    ),
    "unreadable_file.spss_output": N_(
        "This file holds SPSS output, not data. Use the data file, whose name ends in .sav."
    ),
    "unreadable_file.program": N_(
        "This kind of file (%(value)s) cannot be read. Export the table as CSV or xlsx."
    ),
    "unreadable_file.json": N_(
        "The JSON is broken or cut off in line %(line)s. Correct it, or save it again."
    ),
    "unreadable_file.json_shape": N_(
        "This JSON does not hold one table. Use a list of records, with one record for each case."
    ),
    "unreadable_file.formulas": N_(
        "This column has formulas whose values were not saved. Open the file in a spreadsheet "
        "program, recalculate it, and save it again."
    ),
    "unreadable_file.quotes": N_(
        "A quotation mark is left open or stands inside a cell. Remove it, or save the table "
        "again from your spreadsheet."
    ),
    "unreadable_file.path": N_("The file “%(value)s” could not be opened. Check its path."),
    "too_large.cells": N_(
        "A sheet spans more than the limit of %(limit)s cells. Delete stray cells far from "
        "the table, or save the sheet as CSV."
    ),
    "too_large.sheets": N_(
        "This workbook has more than the limit of %(limit)s sheets. Save the one you need as CSV."
    ),
    "too_large.unpacked": N_(
        "Unpacked, this file is larger than the limit of %(limit)s MB. Keep only the columns that "
        "you need, or save them as CSV."
    ),
    "too_large.memory": N_(
        "Reading this file takes more than the limit of %(limit)s MB of memory. It may be damaged."
        " Save the columns that you need as CSV."
    ),
    "too_large.slow_file": N_(
        "Reading this file takes longer than the limit of %(limit)s seconds. It may be damaged. "
        "Save the columns that you need as CSV."
    ),
    "too_large.pieces": N_(
        "This file is made of more pieces than the limit of %(limit)s. Save the columns that you "
        "need as CSV."
    ),
    "choose_sheet": N_("Which sheet holds the data?"),
    "sheet": "%(value)s",
    "hidden_rows": N_(
        "Some rows of this sheet are hidden or filtered out (rows: %(count)s). Should they count?"
    ),
    "skip_hidden_rows": N_("Use only the visible rows"),
    "use_hidden_rows": N_("Use all rows"),
}

FILE_WORDS = Words(fields={"hidden_rows": N_("Hidden rows")}, messages=MESSAGES)
