#!/usr/bin/env python3
"""Train the network that reads a tile's number, on cells that this script draws itself.

It needs torch, numpy and pillow, and a directory of fonts. digits.ts reads what it writes.
"""

import argparse
import time
from pathlib import Path

import numpy as np
import torch
from PIL import Image, ImageDraw, ImageFont
from torch import Tensor, nn
from torch.nn import functional

SIDE = 40
# Class 0 is a cell without a number.
CLASSES = 36
GLYPH_SIDE, GLYPH_HEIGHT = 56, 22
# Channels out, kernel, stride, padding, and whether pooling follows. The last two see all of their input.
LAYERS = [
    (16, 4, 2, 1, False),
    (24, 3, 1, 1, True),
    (48, 3, 1, 1, True),
    (56, 3, 1, 0, False),
    (72, 3, 1, 0, False),
    (CLASSES, 1, 1, 0, False),
]
BATCH = 128
NOT_DIGITS = ("symbol", "d050000", "initial", "_k.", "_i.", "math", "outline", "shadow")


def glyphs(path: Path) -> Tensor:
    """The numbers from 1 in one font, each centred, with the digits GLYPH_HEIGHT high."""
    _, top, _, bottom = ImageFont.truetype(path, 100).getbbox("0123456789")
    font = ImageFont.truetype(path, 100 * 2 * GLYPH_HEIGHT / (bottom - top))
    _, top, _, bottom = font.getbbox("0123456789", anchor="ls")
    masks = []
    for number in range(1, CLASSES):
        image = Image.new("L", (2 * GLYPH_SIDE, 2 * GLYPH_SIDE))
        ImageDraw.Draw(image).text((GLYPH_SIDE, GLYPH_SIDE - (top + bottom) / 2), str(number), 255, font, "ms")
        masks.append(np.asarray(image.reduce(2)))
    return torch.from_numpy(np.stack(masks))


def between(low: float, high: float, channels: int = 1) -> Tensor:
    return low + (high - low) * torch.rand(BATCH, channels, 1, 1)


def chance(share: float) -> Tensor:
    return (torch.rand(BATCH, 1, 1, 1) < share).float()


def field(cells: int, channels: int = 1) -> Tensor:
    """Noise that changes about so many times across a cell."""
    return functional.interpolate(torch.randn(BATCH, channels, cells, cells), size=SIDE, mode="bilinear")


def blur(image: Tensor) -> Tensor:
    padded = functional.pad(image, (1, 1, 1, 1), mode="replicate")
    rows = padded[..., :-2] + 2 * padded[..., 1:-1] + padded[..., 2:]
    return (rows[..., :-2, :] + 2 * rows[..., 1:-1, :] + rows[..., 2:, :]) / 16


def colour() -> Tensor:
    return torch.lerp(between(0, 1), between(0, 1, 3), between(0, 1) * chance(0.75))


def draw_tile(x: Tensor, y: Tensor, face: Tensor) -> Tensor:
    """A rounded tile and the edges of its neighbours, at times with a bevel, a ring or a picture on it."""
    radius, half = between(0, 1) ** 3 * 0.9, between(0.8, 1.0)
    across, down = (((z + 1) % 2 - 1).abs() - (half - radius) for z in (x, y))
    outside = torch.hypot(across.relu(), down.relu()) + torch.maximum(across, down).clamp(max=0) - radius
    rim = (1 + outside / between(0.05, 0.25)).clamp(0, 1)
    surface = face + chance(0.4) * rim * (x * between(-0.3, 0.3) + y * between(-0.3, 0.3))
    surface = surface + chance(0.12) * between(-0.4, 0.4) * ((outside + between(0.1, 0.25)).abs() < 0.04)
    surface = surface + chance(0.2) * between(0, 0.16) * (field(4, 3) + 0.7 * field(9) + 0.4 * field(20))
    return torch.lerp(surface, colour(), (0.5 + 16 * outside).clamp(0, 1))


def draw_cells(bank: Tensor) -> tuple[Tensor, Tensor]:
    """A batch of cells as a camera or a screenshot might give them, with their classes."""
    numbers = torch.where(torch.rand(BATCH) < 0.3, torch.randint(1, 16, (BATCH,)), torch.randint(1, CLASSES, (BATCH,)))
    axis = torch.linspace(-1, 1, SIDE)
    x, y = axis.view(1, 1, 1, -1) + between(-0.2, 0.2), axis.view(1, 1, -1, 1) + between(-0.2, 0.2)
    x, y = torch.broadcast_tensors(x * between(0.92, 1.1), y * between(0.92, 1.1))

    is_wide = (numbers > 9).view(-1, 1, 1, 1)
    height = 0.2 + torch.where(is_wide, 0.42, 0.56) * between(0, 1)
    # Small numbers may stand in a corner, and one that is half a cell off belongs to no cell.
    aside = chance(0.25) * (0.62 - height).relu() * 1.4
    is_astray = chance(0.03)
    u = x - aside * between(-1, 1) - is_astray * between(0.95, 1.3) * between(-1, 1).sign()
    v = y - aside * between(-1, 1) - between(-0.08, 0.08)
    turn, scale = between(-0.07, 0.07), GLYPH_HEIGHT / GLYPH_SIDE / height
    u, v = (u + (turn + between(-0.06, 0.06)) * v) * between(0.85, 1.2), v - turn * u
    masks = bank[torch.randint(len(bank), (BATCH,)), numbers - 1].unsqueeze(1) / 255
    mask = functional.grid_sample(masks, torch.stack([u[:, 0], v[:, 0]], -1) * scale, align_corners=False)
    is_six_or_nine = ((numbers == 6) | (numbers == 9)).view(-1, 1, 1, 1)
    underline = ((v - 1.25 * height).abs() < 0.1 * height) & (u.abs() < 0.6 * height) & is_six_or_nine
    is_empty = chance(0.07)
    mask = torch.maximum(mask, underline * chance(0.15)) * (1 - is_empty)
    soft = blur(mask)
    mask = torch.lerp(mask, (3 * soft).clamp(max=1), chance(0.2) * between(0, 0.8))

    face, ink, other = colour(), colour(), colour()
    ink = torch.where((ink - face).abs().mean(1, keepdim=True) < 0.15, (face + 0.35 + 0.3 * other) % 1, ink)
    cell = draw_tile(x, y, face) + is_empty * chance(0.6) * 0.2 * (field(3, 3) + field(7) * field(5) + field(14).sign() * field(4))
    cell = cell - chance(0.15) * between(0, 0.5) * soft.roll((1, 1), (2, 3))
    cell = torch.lerp(cell, other, chance(0.2) * (4 * soft).clamp(max=1) * between(0.3, 1))
    # Metal and moulded numbers show by their highlights and shadows.
    is_raised = chance(0.3)
    cell = torch.lerp(cell, ink + is_raised * between(0, 0.35) * field(20), mask * (1 - is_raised * between(0, 0.8)))
    slope = (soft - soft.roll(1, 2)) * between(-1, 1).sign() + (soft - soft.roll(1, 3)) * between(-1, 1)
    cell = cell + is_raised * between(0.3, 1.2) * slope * (1 + 0.7 * between(0, 1) * field(14))

    glare = torch.exp(-((x - between(-1.5, 1.5)) ** 2 + (y - between(-1.5, 1.5)) ** 2) / between(0.15, 2.5))
    cell = torch.lerp(cell.clamp(0, 1) * between(0.55, 1.1), torch.ones(1), chance(0.35) * between(0.2, 0.9) * glare)
    cell = torch.lerp(cell, blur(cell), between(0, 1))
    cell = torch.lerp(cell, blur(blur(cell)), chance(0.3) * between(0.3, 1) * (height > 0.27))
    cell = (cell + between(0, 1) ** 2 * 0.035 * (field(SIDE) + field(10, 3))).clamp(0, 1)
    cell = cell - cell.mean((2, 3), keepdim=True)
    cell = cell / (cell.square().mean((1, 2, 3), keepdim=True).sqrt() + 0.02)
    return cell, numbers * ((is_empty + is_astray).view(-1) == 0)


def scores(layers: nn.ModuleList, cells: Tensor) -> Tensor:
    for index, (convolution, norm) in enumerate(layers):
        cells = convolution(cells)
        # Light on dark and dark on light then look the same.
        cells = norm(cells.abs() if index == 0 else cells)
        if LAYERS[index][4]:
            cells = functional.max_pool2d(cells, 2)
        if index + 1 < len(LAYERS):
            cells = cells.relu()
    return cells.flatten(1)


def export(layers: nn.ModuleList) -> bytes:
    """For each layer, its factors and its offsets as floats, and its weights as bytes in [out, y, x, in] order."""
    parts = []
    for convolution, norm in layers:
        weights = convolution.weight.detach().permute(0, 2, 3, 1).flatten(1)
        unit = weights.abs().amax(1) / 127
        factor = norm.weight.detach() / (norm.running_var + norm.eps).sqrt()
        floats = torch.cat([factor * unit, norm.bias.detach() - factor * norm.running_mean])
        parts += [floats.numpy().astype("<f4").tobytes(), (weights / unit[:, None]).round().char().numpy().tobytes()]
    return b"".join(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fonts", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--steps", type=int, default=16_000)
    options = parser.parse_args()
    torch.manual_seed(1)
    paths = [path for path in sorted(options.fonts.rglob("*.[ot]tf")) if path.is_file()]
    paths = [path for path in paths if not any(word in path.name.lower() for word in NOT_DIGITS)]
    # Few tiles are in italics.
    paths = [path for index, path in enumerate(paths) if index % 5 == 0 or not ("Ital" in path.name or "Obl" in path.name)]
    # A font without digits draws one box for all.
    bank = torch.stack([masks for masks in map(glyphs, paths) if not masks[1].equal(masks[2])])

    layers, channels = nn.ModuleList(), 3
    for out, kernel, stride, padding, _ in LAYERS:
        layers.append(nn.Sequential(nn.Conv2d(channels, out, kernel, stride, padding, bias=False), nn.BatchNorm2d(out)))
        channels = out
    layers.to(memory_format=torch.channels_last)
    optimizer = torch.optim.AdamW(layers.parameters(), weight_decay=0.03)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 8e-3, total_steps=options.steps, pct_start=0.1)
    started, right = time.monotonic(), 0.0
    for step in range(1, options.steps + 1):
        cells, classes = draw_cells(bank)
        found = scores(layers, cells.contiguous(memory_format=torch.channels_last))
        optimizer.zero_grad()
        functional.cross_entropy(found, classes).backward()
        optimizer.step()
        schedule.step()
        right += 0.02 * (float((found.argmax(1) == classes).float().mean()) - right)
        if step % (options.steps // 10) == 0:
            print(f"{len(bank)} fonts, step {step}, {time.monotonic() - started:.0f} s: {right:.1%} right", flush=True)
    options.output.write_bytes(export(layers))


if __name__ == "__main__":
    main()
