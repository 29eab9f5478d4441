"""Reading a table cell by cell: its layout, numbers, dates and labels."""
