"""Full-size cards as SVG, alone and in rows."""
