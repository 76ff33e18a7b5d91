"""The practice page: a map of the skills, and rounds of their questions."""
