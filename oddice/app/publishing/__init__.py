"""Hosts give `client.WakefulClient` to stock Voilà by its full name, so it stays here."""
