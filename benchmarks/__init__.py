"""Speed and memory, as ratios to peers measured in the same run. Run them with ``make bench``."""
