"""Runs a notebook's cells in this process, which spares starting a kernel for each."""

import atexit
import contextlib
import io
import sys

import matplotlib.pyplot as plt
from IPython.core.interactiveshell import InteractiveShell
from ipywidgets import Dropdown, SelectionSlider, Widget, interactive
from traitlets.config import Config


class Shell(InteractiveShell):
    """Keeps every error that IPython would print: a cell's, a callback's or a picture's."""

    def showtraceback(self, exc_tuple=None, *args, **options):
        self.errors.append((exc_tuple or sys.exc_info())[1])

    showsyntaxerror = showindentationerror = showtraceback


class Session:
    """A namespace of its own. Running or moving something gives the text that it showed."""

    def __init__(self, shell):
        self.shell, self.names = shell, shell.user_ns

    def run(self, source):
        with self._watching() as shown:
            self.shell.run_cell(source, store_history=True).raise_error()
            for number in plt.get_fignums():
                plt.figure(number).draw_without_rendering()
        return shown.getvalue()

    def run_all(self, notebook):
        return "".join(self.run(cell.source) for cell in notebook.cells if cell.cell_type == "code")

    def drawings(self):
        """What the widgets that have names are sending to the page."""
        widgets = (value for value in self.names.values() if isinstance(value, Widget))
        return "".join(str(widget.get_state()) for widget in widgets)

    def move(self, function, **values):
        """Sets the controls of the function that `interact` decorates."""
        controls = {c.description: c for c in self.names[function].widget.kwargs_widgets}
        with self._watching() as shown:
            for name, value in values.items():
                controls[name].value = value
        return shown.getvalue()

    def move_every_control(self):
        for name, function in list(self.names.items()):
            if isinstance(getattr(function, "widget", None), interactive):
                for control in function.widget.kwargs_widgets:
                    if isinstance(control, SelectionSlider | Dropdown):
                        with self._watching():
                            control.index = len(control.options) - 1
                    elif hasattr(control, "max"):
                        self.move(name, **{control.description: control.max})

    @contextlib.contextmanager
    def _watching(self):
        self.shell.errors = []
        with contextlib.redirect_stdout(io.StringIO()) as shown:
            try:
                yield shown
                for number in plt.get_fignums():
                    print(*(ax.get_title() for ax in plt.figure(number).axes))
            finally:
                plt.close("all")
        if self.shell.errors:
            raise self.shell.errors[0]


@contextlib.contextmanager
def session(folder):
    """Afterwards there is no shell, so that other tests don't take this process for a notebook."""
    main, config = sys.modules["__main__"], Config({"HistoryManager": {"enabled": False}})
    shell = Shell.instance(config=config, ipython_dir=str(folder))
    try:
        yield Session(shell)
    finally:
        Widget.close_all()
        atexit.unregister(shell.atexit_operations)
        shell.cleanup()
        Shell.clear_instance()
        sys.modules["__main__"] = main
