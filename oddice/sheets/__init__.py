"""A class's recorded rolls, however the spreadsheet was laid out.

`cells` opens a file. A `selection` says which cells count and what was rolled, `editing` changes
it, and `counting` gives its `rolls`. `reading` does all this for a command or a program.

`proposing` only makes the first selection:

1. `tables` finds a sheet's tables, which `turning`, `tidying` and `summaries` make plain.
2. `roles` settles what each of the `columns` holds, from its `values` and its heading.
3. `parts` makes a selection of each table, and `combining` picks those that don't repeat others.
"""
