"""The zip for Windows, built on Linux: `python -m release.windows FOLDER`."""
