"""Between a running session and the facts that are saved. ``hosting`` has their JSON form."""
