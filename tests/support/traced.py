"""The `raven` command, with its listener's debug log in the file that RAVEN_TRACE names.

The log holds what was heard, so the product has no switch for it.
"""

import logging
import os

from assistant.cli.main import main

if __name__ == "__main__":
    handler = logging.FileHandler(os.environ["RAVEN_TRACE"])
    handler.setFormatter(logging.Formatter("%(created).2f %(message)s"))
    log = logging.getLogger("assistant.hearing.echo")
    log.addHandler(handler)
    log.setLevel(logging.DEBUG)
    log.propagate = False
    main()
