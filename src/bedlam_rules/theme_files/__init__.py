"""Themes as TOML files: finding, reading and writing them. The library's only file access.

``starter`` and ``warnings`` have doors of their own, so that loading a theme does not load them.
"""

from bedlam_rules.theme_files.art_folders import art_folder_of
from bedlam_rules.theme_files.art_loading import load_art, read_art, read_found_art
from bedlam_rules.theme_files.art_writing import art_files
from bedlam_rules.theme_files.discovery import (
    as_path,
    files_in,
    files_named,
    find_in,
    folders,
    is_path,
    plugin_file,
    plugins,
    real_path,
    shipped_folder,
)
from bedlam_rules.theme_files.loading import (
    ThemeFile,
    available_themes,
    find_theme,
    load_theme,
    open_theme,
    parse_theme,
    read_found,
    read_theme,
)
from bedlam_rules.theme_files.writing import dump_theme, toml_line

__all__ = [
    "ThemeFile",
    "art_files",
    "art_folder_of",
    "as_path",
    "available_themes",
    "dump_theme",
    "files_in",
    "files_named",
    "find_in",
    "find_theme",
    "folders",
    "is_path",
    "load_art",
    "load_theme",
    "open_theme",
    "parse_theme",
    "plugin_file",
    "plugins",
    "read_art",
    "read_found",
    "read_found_art",
    "read_theme",
    "real_path",
    "shipped_folder",
    "toml_line",
]
