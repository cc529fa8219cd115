"""Themes as TOML files, and their art folders: finding, reading and writing them."""
