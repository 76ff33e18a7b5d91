"""A question as plain data, a trial and terms about it, and how that is counted and said."""
