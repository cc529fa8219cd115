"""``python -m bedlam_rules``, and the ``bedlam-rules`` command."""

from bedlam_rules.cli.main import main

__all__ = ["main"]

if __name__ == "__main__":
    raise SystemExit(main())
