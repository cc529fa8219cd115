"""Themes as TOML files: finding, reading and writing them. The library's only file access."""
