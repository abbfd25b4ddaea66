"""`python -m gridparty_client` is `gridparty`."""

import sys

from gridparty_client.cli import main

sys.exit(main())
