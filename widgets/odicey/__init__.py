"""The panels of Odicey."""
