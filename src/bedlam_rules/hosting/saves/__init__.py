"""The JSON side of hosting: formats, limits, and the checks on what is loaded."""
