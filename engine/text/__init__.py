"""What users read and type: sentences, numbers and refusals."""
