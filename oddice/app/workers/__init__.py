"""Our own pages without kernels: a few processes each hold many pages.

A message goes browser → `sockets` → `pool` → `wire` → `worker` → the page's widgets.
"""
