"""What players read: the catalogue in English, a theme's own wording, and filling either in."""
