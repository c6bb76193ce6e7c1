"""The words for the refusals, questions, notices and answers that several calculators share."""

from roccalc.report import names
from roccalc.report.file_messages import FILE_WORDS
from roccalc.report.languages import N_
from roccalc.report.reading_words import READING_WORDS
from roccalc.report.words import Words

PROBLEMS = {
    "empty": N_("Enter or paste the values here."),
    "empty.field": N_("Fill in this field."),
    "empty.zeros": N_("All four counts are zero. Enter at least one case."),
    "empty.class": N_("The class “%(value)s” has no complete row."),
    "name_needed": N_("Give each model a name of its own."),
    "no_common_class": N_(
        "No prediction matches any true class: “%(value)s” is not among them. Write both "
        "in the same words. For probabilities or other scores, use the ROC AUC "
        "calculator."
    ),
    "no_column_for_class": N_(
        "The class “%(value)s” needs exactly one column of scores, with its name as the heading."
    ),
    "other_columns": N_("The derivation data need the same columns as the main data: %(names)s."),
    "length_mismatch.columns": N_(
        "There are %(second)s entries for %(first)s columns. Give one for each column, and leave "
        "those empty that need none."
    ),
    "unknown_column": N_("“%(value)s” is not a column of the table."),
    "not_a_count.missing": N_("A count is missing here. Enter a whole number, zero or more."),
    "out_of_range.probability": N_(
        "“%(value)s” is not a probability. Enter values from 0 to 1, or percentages "
        "with their sign."
    ),
    "empty.all_missing": N_("No complete row is left once the missing values are left out."),
    "empty.table": N_("There are no rows of data. Check that they were copied or saved too."),
    "length_mismatch": N_(
        "The lists differ in length: %(first)s in the first, %(second)s in this one. "
        "Each case needs one value in both; write NA for a missing one."
    ),
    "cut_short": N_(
        "This print was cut short with “...”, so values are missing. "
        "Print all of them, or save them as a CSV file."
    ),
    "not_a_number": N_("“%(value)s” is not a number. Correct it, or write NA if it is missing."),
    "not_a_number.single": N_("“%(value)s” is not a number. Enter one, such as %(example)s."),
    "not_a_number.infinite": N_(
        "“%(value)s” is not a finite number. Correct it, or write NA if it is missing."
    ),
    "not_a_number.expected_point": N_(
        "“%(value)s” has a decimal comma, but this column is read with decimal points. "
        "Use one decimal mark throughout."
    ),
    "not_a_number.expected_comma": N_(
        "“%(value)s” has a decimal point, but this column is read with decimal commas. "
        "Use one decimal mark throughout."
    ),
    "not_a_count": N_("“%(value)s” is not a count. Enter a whole number, zero or more."),
    "one_class": N_(
        "Every complete row has the label “%(value)s”. Add cases of the other class: "
        "both positives and negatives are needed."
    ),
    "too_many_classes": N_(
        "“%(value)s” is a third class beside “%(first)s” and “%(second)s”. "
        "Correct it, or write NA to leave the row out."
    ),
    "too_many_classes.many": N_(
        "There are %(count)s different values, such as “%(value)s”. "
        "Check that these are the class labels, and not the scores."
    ),
    "one_column": N_(
        "Only one column was found. A table needs at least two, "
        "separated by tabs, semicolons, commas or spaces."
    ),
    "ragged_row": N_(
        "This row does not have %(count)s cells like the heading or the other rows. Check for "
        "an empty cell, or for a comma that is both separator and decimal mark."
    ),
    "file_needed": N_(
        "These data were too large for the page to keep without JavaScript. Choose or "
        "paste them again."
    ),
    "out_of_range.ge": N_("Enter a value of at least %(limit)s."),
    "out_of_range.gt": N_("Enter a value above %(limit)s."),
    "out_of_range.le": N_("Enter a value of at most %(limit)s."),
    "out_of_range.lt": N_("Enter a value below %(limit)s."),
    "name_needed.same": N_(
        "“%(value)s” is the name of more than one. Give each a name of its own."
    ),
    "out_of_range.name": N_("A name or a label may have at most %(limit)s characters."),
    "too_large.figure": N_("The figure is too large at this resolution. Choose a lower one."),
    "not_a_choice": N_("“%(value)s” is not one of the choices: %(choices)s."),
    "wrong_type": N_("This field cannot take a value of that kind."),
    "wrong_type.matrix": N_(
        "This array has several columns. Paste only one of them, such as the positive class’s."
    ),
    "unknown_field": N_("There is no such field. Check its spelling."),
    "bad_request": N_("The request could not be read. Send one JSON object or a multipart form."),
    "too_large.request": N_(
        "The data are larger than the limit of %(limit)s MB. Keep only the columns that you need."
    ),
    "too_large.urlencoded": N_(
        "A urlencoded form may be at most %(limit)s MB. Send larger data as multipart or JSON."
    ),
    "too_large.rows": N_(
        "There are more rows than the limit of %(limit)s. Take a random sample, "
        "or group equal rows and add a column of counts."
    ),
    "too_large.columns": N_(
        "There are more columns than the limit of %(limit)s. Keep only those that you need."
    ),
    "too_large.cases": N_("The counts add up to more than the limit of %(limit)s cases."),
    "too_large.curves": N_("There are more curves than the limit of %(limit)s. Choose fewer."),
    "too_large.markers": N_("There are more markers than the limit of %(limit)s. Choose fewer."),
    "too_large.tests": N_("There are more tests than the limit of %(limit)s. Choose fewer."),
    "too_large.terms": N_(
        "The model has more terms than the limit of %(limit)s. Choose fewer columns; each "
        "category after the first is a term of its own."
    ),
    "not_in_use": N_("“%(value)s” is not among the columns in use."),
    "too_large.classes": N_("There are more classes than the limit of %(limit)s."),
    "too_large.subsets": N_("There are more folds or grades than the limit of %(limit)s."),
    "too_large.models": N_("There are more models than the limit of %(limit)s."),
    "too_large.count": N_("A count may be at most %(limit)s."),
    "too_large.label": N_("“%(value)s” is longer than the limit of %(limit)s characters."),
    "not_found": N_("There is nothing at this address. Check it for typing mistakes."),
    "not_found.link": N_("This link does not exist, or its data have been deleted."),
    "not_found.export": N_("This result has no such chart or table."),
    "method_not_allowed": N_("This address does not take that kind of request."),
    "not_implemented": N_("Only the JSON format is available."),
    "server_error": N_("Something went wrong on our side. Go back and try again."),
    "rate_limited": N_("You have done this too often in a short time. Try again in an hour."),
    "busy": N_(
        "The server is busy with other visitors’ calculations. Nothing is wrong with your data. "
        "Try again in a few seconds."
    ),
    "too_large.text": N_("This is longer than the limit of %(limit)s characters."),
    "store_full.comments": N_("Too many comments are waiting for approval. Try again later."),
    "store_full": N_(
        "The store for links is full, so no link was made. You can still download the result."
    ),
    "store_down": N_(
        "The store cannot be reached at the moment. Calculating still works; try this again later."
    ),
    "wrong_type.list": N_(
        "Give a list, a tuple, an array or a Series, with one value for each case."
    ),
    "wrong_type.table": N_(
        "Give the path of a file, or a data frame whose columns have different names."
    ),
    "damaged_link": N_(
        "This link is incomplete or has been changed. Ask for it again, and copy all of it."
    ),
}

QUESTIONS = {
    "ambiguous_number": N_(
        "Which number is “%(value)s”? The mark could stand before decimals or between "
        "thousands, and the result depends on it."
    ),
    "choose_positive": N_("Which class is positive, meaning the one that the test should detect?"),
    "choose_columns": N_("Which columns should be used?"),
    "choose_columns.unknown": N_("The table has no column “%(value)s”. Which should be used?"),
    "choose_columns.twice": N_("One column cannot serve twice. Which columns should be used?"),
}

NOTICES = {
    "auc_below_half": N_(
        "The AUC is below %(half)s, so the score ranks the cases the wrong way round. If that is "
        "how it is meant to work, change the direction. An AUC just under %(half)s may be noise."
    ),
    "constant_scores": N_("All scores are equal, so no threshold can separate the classes."),
    "two_valued_scores": N_(
        "The scores take only two values, as yes-or-no predictions do. The AUC then equals "
        "balanced accuracy; use the underlying scores if you have them."
    ),
    "chosen_on_same_data": N_(
        "This threshold is the best one for these very data. Unless you fixed it beforehand, "
        "expect it to do less well on new cases."
    ),
    "detection_limits.notice": N_(
        "Some results are detection limits. Only their rank is used, so figures that rest on "
        "the order of the scores hold, but a mean of them would not."
    ),
    "read_as_decimal": N_(
        "“%(value)s” was read as a decimal number. Reading its mark as a thousands mark would "
        "put the cases in the same order."
    ),
}

ANSWERS = {
    "class": N_("%(value)s (rows: %(count)s)"),
    "reading": "%(number)s",
    "detect_decimal_mark": N_("Find the decimal mark from the data"),
    "take_back": N_("Take it back"),
    "read_as_thousands": N_("Read it as a thousands mark"),
    "to_higher": N_("Treat higher scores as positive"),
    "to_lower": N_("Treat lower scores as positive"),
    "as_percentage": N_("Use %(value)s percent"),
}

SHARED_WORDS = (
    FILE_WORDS
    | READING_WORDS
    | Words(
        fields=names.FIELDS,
        messages=PROBLEMS | QUESTIONS | NOTICES | ANSWERS,
        reasons=names.REASONS,
        methods=names.METHODS,
    )
)
