"""The file endings that the open dialog offers. A file's kind is told from its contents."""

SUFFIXES = (
    *(".csv", ".tsv", ".tab", ".txt", ".dat", ".gz"),
    *(".parquet", ".pq", ".json", ".jsonl", ".ndjson"),
    *(".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
)
