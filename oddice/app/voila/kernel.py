"""A page's kernel: an ordinary IPython kernel that has already imported every widget."""

import gc
import sys


def main() -> None:
    # A page neither debugs nor completes code, and these two would cost each student 20 MB.
    sys.modules.update(debugpy=None, jedi=None)  # type: ignore[call-overload]
    from ipykernel.kernelapp import IPKernelApp

    widgets = __import__("oddice.widgets.lessons").widgets
    for name in widgets.__all__:
        getattr(widgets, name)
    gc.freeze()
    IPKernelApp.launch_instance(
        argv=[
            *sys.argv[1:],
            "--HistoryManager.enabled=False",
            "--log-level=ERROR",
            # What is written for the server's terminal must not reach the page as well.
            "--IPKernelApp.capture_fd_output=False",
        ]
    )


if __name__ == "__main__":
    main()
