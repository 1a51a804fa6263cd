"""Results put into words and tables, once for the window, the report and the memo. No Qt here."""
