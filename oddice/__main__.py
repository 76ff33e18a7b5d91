import sys

from oddice.app.cli import main

sys.exit(main())
