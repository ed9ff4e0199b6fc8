"""Fits one net to its samples, and saves it for `cv2.dnn`."""

import copy
import time
from collections import Counter
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from training.classifier import Classifier
from training.locator import Locator
from training.muon import Muon
from training.numeral_net import NumeralNet
from training.shape_net import ShapeNet

Net = Locator | Classifier | ShapeNet | NumeralNet
NETS: dict[str, type[Net]] = {
    "locator": Locator,
    "classifier": Classifier,
    "shapes": ShapeNet,
    "numerals": NumeralNet,
}
_MUON_RATE, _ADAM_RATE = 0.016, 0.003  # for random weights; a net that has a start takes its `rate`
_WARM_UP = 200  # steps
_FILTER_LENGTH = 1.5  # about where Muon's steps and its weight decay balance
_CHECKPOINTS = 20


def fit(name: str, work: Path, share: float, seed: int, start: Path | None) -> None:
    """Train on the samples in `work`, from the last checkpoint there if any, and save into it."""
    torch.manual_seed(seed)
    torch.set_num_threads(1)  # Sums split among threads would depend on their number.
    torch.set_flush_denormal(True)
    net, rate = NETS[name](), 1.0
    stacks = [_load(work, stack) for stack in net.samples]
    if start and (begun := start / f"{name}.onnx").exists():
        _start_from(begun, net, [stack[: 16 * net.batch] for stack in stacks])
        rate = net.rate
    net.to(memory_format=torch.channels_last)
    # Only the layers that give an answer have a bias.
    layers = [m for m in net.modules() if isinstance(m, nn.Conv2d | nn.Linear)]
    hidden = [layer.weight for layer in layers if layer.bias is None]
    others = [weight for weight in net.parameters() if all(weight is not h for h in hidden)]
    muon, adam = Muon(hidden), torch.optim.Adam(others, fused=True)
    done, worth, checkpoint = 0, torch.ones(len(stacks[0])), work / f"{name}.pt"
    if checkpoint.exists():
        done, worth, muon.momenta, weights, moments, random = torch.load(checkpoint)
        net.load_state_dict(weights)
        adam.load_state_dict(moments)
        torch.set_rng_state(random)
    steps = max(1, round(share * net.steps))
    began, period, totals = time.monotonic(), max(1, steps // _CHECKPOINTS), Counter[str]()
    for step in range(done + 1, steps + 1):
        picked = _pick(worth, net.batch)
        losses, worth[picked] = net.losses(step, *(stack[picked] for stack in stacks))
        net.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        pace = rate * min(step / _WARM_UP, 1.002 - step / steps)
        adam.param_groups[0]["lr"] = _ADAM_RATE * pace
        adam.step()
        muon.step(_MUON_RATE * pace)
        totals.update({term: loss.item() for term, loss in losses.items()})
        if step % period == 0 or step == steps:
            means = "  ".join(f"{term} {total / period:.3f}" for term, total in totals.items())
            minutes = (time.monotonic() - began) / 60
            print(f"{name} {step / steps:4.0%} {minutes:3.0f} min  {means}", flush=True)
            totals.clear()
            _save(copy.deepcopy(net), work / f"{name}.onnx")
            state = step, worth, muon.momenta, net.state_dict(), adam.state_dict()
            torch.save((*state, torch.get_rng_state()), work / f"{name}.part")
            (work / f"{name}.part").replace(checkpoint)


def _load(work: Path, stack: str) -> Tensor:
    parts = [np.load(path, "r") for path in sorted(work.glob(f"samples/*/{stack}.npy"))]
    return torch.from_numpy(np.concatenate(parts))


def _start_from(path: Path, net: Net, samples: list[Tensor]) -> None:
    """Take an exported net's weights, and unfold its batch normalisation on these samples."""
    graph = onnx.load(path).graph
    stored = {
        each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer
    }
    nodes = [node for node in graph.node if node.op_type in ("Conv", "Gemm")]
    # A net's layers must be listed in the order in which they run.
    layers = [m for m in net.modules() if isinstance(m, nn.Conv2d | nn.Linear)]
    norms = [m for m in net.modules() if isinstance(m, nn.BatchNorm1d | nn.BatchNorm2d)]
    folded: dict[nn.Module, tuple[Tensor, Tensor]] = {}

    def unfold(norm: nn.Module, inputs: tuple[Tensor]) -> None:
        scale, offset = folded[norm]
        variance, mean = torch.var_mean(inputs[0].transpose(0, 1).flatten(1), 1)
        norm.running_mean, norm.running_var = mean, variance
        norm.weight.copy_((variance + norm.eps).sqrt() * scale)
        norm.bias.copy_(mean * scale + offset)

    with torch.no_grad():
        unused_norms = iter(norms)
        for layer, node in zip(layers, nodes, strict=True):
            weight, bias = stored[node.input[1]], stored[node.input[2]]
            if layer.bias is not None:
                layer.weight[:], layer.bias[:] = weight, bias
                continue
            scale = weight.flatten(1).norm(dim=1).clamp(min=1e-9) / _FILTER_LENGTH
            layer.weight.copy_((weight.flatten(1) / scale[:, None]).view(weight.shape))
            folded[next(unused_norms)] = scale, bias
        hooks = [norm.register_forward_pre_hook(unfold) for norm in norms]
        net.eval().losses(0, *samples)
    for hook in hooks:
        hook.remove()
    net.train()


def _pick(worth: Tensor, count: int) -> Tensor:
    """Samples in proportion to what they had left to teach when they were last seen."""
    hand = torch.randint(len(worth), (8 * count,))
    return hand[torch.multinomial(worth[hand], count)]


def _save(net: Net, path: Path) -> None:
    net.to(memory_format=torch.contiguous_format).eval()
    if isinstance(net, Classifier):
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
