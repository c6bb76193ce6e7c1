"""Each kind of file or pasted table, to a grid of cells."""

# For a file picker. The kind of a file is told from its content, never from its name.
EXTENSIONS = (
    *(".csv", ".tsv", ".txt", ".dat", ".data", ".xlsx", ".xlsm", ".xls", ".ods"),
    *(".sav", ".zsav", ".dta", ".sas7bdat", ".xpt", ".parquet", ".json", ".jsonl", ".ndjson"),
)
