"""What skills make their questions with."""
