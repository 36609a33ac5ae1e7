"""A board as a picture, for a notebook."""

from collections.abc import Sequence

PITCH, GAP = 64, 6  # pixels
# The original game's colours: of an empty cell, and then of 2, 4, 8 and so on.
COLOURS = (
    "cdc0b4 eee4da ede0c8 f2b179 f59563 f67c5f f65e3b edcf72 edcc61 edc850 edc53f edc22e 3c3a32"
)


def tile_colour(tile: int) -> str:
    colours = COLOURS.split()
    return f"#{colours[min(max(tile.bit_length() - 1, 0), len(colours) - 1)]}"


def as_svg(rows: Sequence[Sequence[int]]) -> str:
    side, tile_side = len(rows) * PITCH + GAP, PITCH - GAP
    parts = [f'<rect width="{side}" height="{side}" rx="4" fill="#bbada0"/>']
    for row, tiles in enumerate(rows):
        for column, tile in enumerate(tiles):
            x, y, size = GAP + column * PITCH, GAP + row * PITCH, min(28, 80 // len(str(tile)))
            ink = "#776e65" if tile < 8 else "#f9f6f2"
            parts.append(
                f'<rect x="{x}" y="{y}" width="{tile_side}" height="{tile_side}" rx="2" '
                f'fill="{tile_colour(tile)}"/>'
                f'<text x="{x + tile_side / 2}" y="{y + tile_side / 2}" dy="0.35em" '
                f'font-size="{size}" fill="{ink}">{tile or ""}</text>'
            )
    style = 'font-family="sans-serif" font-weight="bold" text-anchor="middle"'
    extent = f'width="{side}" height="{side}" viewBox="0 0 {side} {side}"'
    frame = f'xmlns="http://www.w3.org/2000/svg" {extent} {style}'
    return f"<svg {frame}>{''.join(parts)}</svg>"
