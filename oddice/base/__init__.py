"""What everything stands on: errors, paths, markup, messages, and numbers as people write them."""
