"""Words, Markdown, formulas, and numbers as people write them."""
