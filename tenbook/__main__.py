import sys

from tenbook.cli import main

sys.exit(main())
