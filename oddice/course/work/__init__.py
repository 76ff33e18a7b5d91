"""A student's work is a log of records. Screens, marks and exports are all computed from it."""
