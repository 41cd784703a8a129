#!/usr/bin/env python
"""The `flowstudio` command, for a checkout."""

from flowstudio.command import main

if __name__ == "__main__":
    raise SystemExit(main())
