"""The notebooks in `explore/`, run and drawn as articles for the static site."""
