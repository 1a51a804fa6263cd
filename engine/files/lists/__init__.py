"""Cases out, for a spreadsheet."""
