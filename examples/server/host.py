"""Hosts games in the browser. This is ``bedlam-rules serve``, and takes the same options.

    python examples/server/host.py [THEME] [--host ADDRESS] [--port N] [--database FILE]

The host itself is the package ``bedlam_rules.server``. It uses only the library's public names, so
copy that folder to make a host of your own.
"""

import runpy
import sys

if __name__ == "__main__":
    sys.argv.insert(1, "serve")
    runpy.run_module("bedlam_rules", run_name="__main__")
