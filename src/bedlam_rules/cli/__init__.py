"""The ``bedlam-rules`` command. ``parser`` declares it; each command has a module with ``run``."""
