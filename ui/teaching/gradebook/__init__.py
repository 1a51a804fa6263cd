"""A class's marks, in a dialog and in a workbook."""
