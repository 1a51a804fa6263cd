"""Tables in. The only place that imports DuckDB."""
