"""The ``bedlam-rules`` command. ``main`` lists the commands, and the file that has each."""
