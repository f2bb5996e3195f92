"""The colours and spaces that the SVG pictures share."""

INK, PAPER, GOLD, MUTED = "#2b2233", "#fdf4de", "#ffcf4d", "#b9b3d0"
NIGHT, PANEL = "#1c1b33", "#2e2c4f"
MARGIN, GAP = 14, 12
