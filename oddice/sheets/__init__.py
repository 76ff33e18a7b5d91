"""Understanding a class's recorded rolls, however the spreadsheet was laid out.

Code comes in by `reading`, which raises a doubt as an error. A page comes in by `understanding`,
which gives it back as a question. Both take the teacher's `choices`, and end in `rolls`.

On the way, `files` turns bytes into cells, and `parts` takes each sheet through these steps:

1. `tables` finds its tables, which `turning`, `tidying` and `summaries` make plain.
2. `roles` settles what each of the `columns` holds, from its `values` and its heading.
3. `rows` reads the rolls.

Then `combining` adds up the tables that don't repeat one another.
"""
