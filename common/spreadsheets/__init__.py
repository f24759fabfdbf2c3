"""Reading and writing workbooks, CSV files and pasted tables."""
