"""Runs the command line as `python -m cuvette`."""

import sys

from .cli import main

sys.exit(main())
