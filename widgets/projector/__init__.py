"""The projector's page and its slides."""
