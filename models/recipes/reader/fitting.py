"""The training loop of both readers: seeded, and resumed from its checkpoint after a stop."""

import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, TypeVar

import torch
from network import Output
from pieces import batch_of
from torch import Tensor, nn

Step = TypeVar("Step")

STEPS_BETWEEN_CHECKPOINTS = 100
WARM_UP = 0.05


def half_precision() -> torch.autocast:
    """Only where the processor multiplies bfloat16 itself; elsewhere it is slower than 32 bits."""
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())


def read_all(reader: nn.Module, texts: Sequence[Sequence[int]]) -> Iterator[Output]:
    for first in range(0, len(texts), 32):
        batch = batch_of(texts[first : first + 32])
        with torch.no_grad(), half_precision():
            output = reader(batch.ids, batch.mask)
        yield output


def fit(
    model: nn.Module, groups: list[dict[str, Any]], steps: Sequence[Step], loss_of: Callable[[Step], Tensor], file: Path
) -> None:
    """`groups` are the optimiser's: parameters with their peak rates."""
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    peaks = [group["lr"] for group in optimiser.param_groups]
    done = 0
    if file.exists():
        saved = torch.load(file)
        model.load_state_dict(saved["model"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["done"]
    model.train()
    losses, start = [], time.monotonic()
    for number, step in enumerate(steps[done:], done + 1):
        share = number / (len(steps) + 1)
        for group, peak in zip(optimiser.param_groups, peaks, strict=True):
            group["lr"] = peak * min(share / WARM_UP, (1 - share) / (1 - WARM_UP))
        torch.manual_seed(number)
        loss = loss_of(step)
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(model.parameters(), 2, foreach=True)
        optimiser.step()
        optimiser.zero_grad()
        losses.append(loss.item())
        if number % STEPS_BETWEEN_CHECKPOINTS == 0 or number == len(steps):
            torch.save(
                {"model": model.state_dict(), "optimiser": optimiser.state_dict(), "done": number},
                part := file.with_suffix(".part"),
            )
            part.replace(file)
            print(
                f"step {number} of {len(steps)}, loss {fmean(losses):.3f}, {time.monotonic() - start:.0f} s",
                flush=True,
            )
            losses.clear()
    model.eval()
