"""Fits one net to its samples, and saves it for `cv2.dnn`."""

import copy
import time
from collections import Counter
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from vision.training.inspector import Inspector
from vision.training.locator import Locator
from vision.training.muon import Muon

Net = Locator | Inspector
NETS: dict[str, type[Net]] = {"locator": Locator, "inspector": Inspector}
_MUON_RATE, _ADAM_RATE = 0.015, 0.003
_REPORTS = 10


def fit(name: str, samples: Path, share: float, threads: int, into: Path) -> None:
    """Take `share` of the net's usual number of steps. Each report also saves the net so far."""
    torch.manual_seed(0)
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
    net = NETS[name]()
    net.to(memory_format=torch.channels_last)
    stacks = [torch.from_numpy(np.load(samples / f"{stack}.npy", "c")) for stack in net.samples]
    worth = torch.ones(len(stacks[0]))
    *hidden, last = (weight for weight in net.parameters() if weight.ndim > 1)
    muon = Muon(hidden)
    adam = torch.optim.Adam([last, *(w for w in net.parameters() if w.ndim == 1)], fused=True)
    steps = max(1, round(share * net.steps))
    start, period, totals = time.monotonic(), max(1, steps // _REPORTS), Counter[str]()
    for step in range(1, steps + 1):
        picked = _pick(worth, net.batch)
        losses, worth[picked] = net.losses(step, *(stack[picked] for stack in stacks))
        net.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        pace = min(step / 50, 1.002 - step / steps)
        adam.param_groups[0]["lr"] = _ADAM_RATE * pace
        adam.step()
        muon.step(_MUON_RATE * pace)
        totals.update({term: loss.item() for term, loss in losses.items()})
        if step % period == 0:
            means = "  ".join(f"{term} {total / period:.3f}" for term, total in totals.items())
            minutes = (time.monotonic() - start) / 60
            print(f"{name} {step / steps:4.0%} {minutes:3.0f} min  {means}", flush=True)
            totals.clear()
            _save(copy.deepcopy(net), into / f"{name}.onnx")
    _save(net, into / f"{name}.onnx")


def _pick(worth: Tensor, count: int) -> Tensor:
    """Samples in proportion to what they had left to teach when they were last seen."""
    hand = torch.randint(len(worth), (8 * count,))
    return hand[torch.multinomial(worth[hand], count)]


def _save(net: Net, path: Path) -> None:
    net.to(memory_format=torch.contiguous_format).eval()
    if isinstance(net, Inspector):
        net.fold_normalisation()
    any_size = {"pictures": {2: "height", 3: "width"}} if isinstance(net, Locator) else None
    example = (torch.zeros(1, 3, net.side, net.side),)
    torch.onnx.export(
        net,
        example,
        str(path),
        dynamo=False,
        opset_version=11,
        input_names=["pictures"],
        dynamic_axes=any_size,
    )
