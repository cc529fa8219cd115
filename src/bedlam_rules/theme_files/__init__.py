"""Themes as TOML files: finding, reading and writing them. The library's only file access."""

from bedlam_rules.theme_files.discovery import (
    files_named,
    find_in,
    folders,
    is_path,
    plugin_file,
    plugins,
    shipped_folder,
    theme_files,
)
from bedlam_rules.theme_files.loading import (
    available_themes,
    find_theme,
    load_theme,
    parse_theme,
    read_theme,
)
from bedlam_rules.theme_files.starter import starter_text
from bedlam_rules.theme_files.warnings import find_warnings
from bedlam_rules.theme_files.writing import dump_theme

__all__ = [
    "available_themes",
    "dump_theme",
    "files_named",
    "find_in",
    "find_theme",
    "find_warnings",
    "folders",
    "is_path",
    "load_theme",
    "parse_theme",
    "plugin_file",
    "plugins",
    "read_theme",
    "shipped_folder",
    "starter_text",
    "theme_files",
]
