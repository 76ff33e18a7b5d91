"""Understanding a class's recorded rolls, however the spreadsheet was laid out."""
