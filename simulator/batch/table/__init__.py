"""A saved run as a table with a row for each match, for the CSV, `list` and data frames."""
