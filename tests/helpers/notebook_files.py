"""Notebooks as a teacher would save them."""

import nbformat
from nbformat import v4


def code(source, *tags):
    return v4.new_code_cell(source.strip(), metadata={"tags": list(tags)})


def text(source, *tags):
    return v4.new_markdown_cell(source.strip(), metadata={"tags": list(tags)})


def save(path, *cells, **metadata):
    nbformat.write(v4.new_notebook(cells=list(cells), metadata=metadata), path)
