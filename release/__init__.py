"""What builds a release. It is not in the wheel."""
