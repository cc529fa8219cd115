"""The whole box as one HTML page. Sizes in this package are in millimetres."""
