"""What the calculators have in common: the record, kinds of field, and parts of reports."""
