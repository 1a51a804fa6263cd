"""Examples and lessons: loading, generating, checking a goal."""
