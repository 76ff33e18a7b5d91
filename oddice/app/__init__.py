"""The command line, the server and the static site. Nothing here is public but the commands."""
