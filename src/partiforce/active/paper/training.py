"""Training the network on crops of a dataset: Adam on the mean squared error of the force."""

import hashlib
import json
import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import torch
from safetensors.torch import load_file, save
from torch.nn.functional import mse_loss

from partiforce.active.cases import RADIUS
from partiforce.active.kernels import force_density
from partiforce.active.paper.datasets import Part, read_part
from partiforce.active.paper.networks import ForceNetwork
from partiforce.io.csv_files import write_table
from partiforce.io.files import atomic
from partiforce.model_files import write_model

_NEAR_A_SWIMMER = 0.8  # the share of such crops; the force is zero elsewhere
_WARM_UP = 0.05


def train_to_files(
    dataset: Path, model: Path, history: Path, settings: Mapping[str, Any], checkpoints: Path
) -> None:
    """A stopped run goes on from its last round, and ends as if it had never stopped."""
    training = read_part(dataset, "train")
    validation = read_part(dataset, "validation", settings["validation_crops"])
    digest = hashlib.sha256(
        json.dumps(settings, sort_keys=True).encode() + training.velocity[0].tobytes()
    )
    checkpoint = checkpoints / f"{model.stem}-{digest.hexdigest()[:12]}.safetensors"
    network, losses = train(training, validation, settings, checkpoint)
    write_model(model, network, settings)
    write_table(history, losses.assign(network=model.stem))
    checkpoint.unlink()


def train(
    training: Part, validation: Part, settings: Mapping[str, Any], checkpoint: Path
) -> tuple[ForceNetwork, pd.DataFrame]:
    """The network after its last round, and the losses of every round."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    seed, rounds, steps = settings["seed"], settings["rounds"], settings["steps"]
    torch.manual_seed(seed)
    network = ForceNetwork(settings).to(device)
    optimiser = torch.optim.Adam(network.parameters(), betas=(0.9, 0.99), fused=True)
    losses = _restore(checkpoint, network, optimiser) if checkpoint.exists() else []
    autocast = torch.autocast(device.type, torch.bfloat16, enabled=_has_bfloat16(device))

    def loss_on(part: Part, count: int, rng: np.random.Generator) -> torch.Tensor:
        velocity, force = crops(part, count, settings["crop"], rng).to(device)
        with autocast:
            return mse_loss(network(velocity), force)

    for done in range(len(losses), rounds):
        rng = np.random.default_rng([seed, 1 + done])
        torch.manual_seed(rng.integers(2**31))
        network.train()
        total = 0.0
        for step in range(steps):
            progress = (done * steps + step + 0.5) / (rounds * steps)
            optimiser.param_groups[0]["lr"] = settings["learning_rate"] * _schedule(progress)
            optimiser.zero_grad()
            loss = loss_on(training, settings["batch"], rng)
            loss.backward()  # type: ignore[no-untyped-call]
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            total += loss.item()
        network.eval()
        with torch.no_grad():
            same_crops = np.random.default_rng([seed, 0])
            check = loss_on(validation, settings["validation_crops"], same_crops).item()
        epoch = (done + 1) * steps * settings["batch"] / len(training.swimmers)
        losses.append([epoch, total / steps, check])
        _save(checkpoint, network, optimiser, losses)
        print(
            f"epoch {epoch:.2f}: training {total / steps:.3g}, validation {check:.3g}", flush=True
        )
    return network.cpu().eval(), pd.DataFrame(losses, columns=["epoch", "training", "validation"])


def crops(part: Part, count: int, size: int, rng: np.random.Generator) -> torch.Tensor:
    """Random square crops, indexed [velocity or force, crop, component, y, x]."""
    size, last = min(size, len(part.axis)), max(len(part.axis) - size, 0)
    pairs = np.empty((2, count, 2, size, size), dtype=np.float32)
    for crop, index in enumerate(rng.integers(len(part.swimmers), size=count)):
        swimmers, corner = part.swimmers[index], rng.integers(last + 1, size=2)
        if rng.random() < _NEAR_A_SWIMMER:
            corner = rng.choice(swimmers)[:2] / part.axis[1] - size * rng.uniform(0.3, 0.7, 2)
        columns, rows = (slice(n, n + size) for n in np.clip(corner, 0, last).astype(int))
        force = force_density(swimmers, part.axis[columns] + 1j * part.axis[rows, None], RADIUS)
        pairs[:, crop] = part.velocity[index, :, rows, columns], (force.real, force.imag)
    return torch.from_numpy(pairs)


def _schedule(progress: float) -> float:
    return min(progress / _WARM_UP, 1) * (1 + math.cos(math.pi * progress)) / 2


def _has_bfloat16(device: torch.device) -> bool:
    """Whether the hardware has it: emulated, it is slower than single precision."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def _save(
    path: Path, network: ForceNetwork, optimiser: torch.optim.Adam, losses: list[list[float]]
) -> None:
    tensors = {"losses": torch.tensor(losses, dtype=torch.float64)}
    for name, weight in network.named_parameters():
        state = {"value": weight, **optimiser.state[weight]}
        tensors |= {f"{name}/{key}": value.contiguous() for key, value in state.items()}
    with atomic(path) as draft:
        draft.write_bytes(save(tensors))


def _restore(path: Path, network: ForceNetwork, optimiser: torch.optim.Adam) -> list[list[float]]:
    tensors = load_file(path)
    names = [name for name, _ in network.named_parameters()]
    network.load_state_dict({name: tensors[f"{name}/value"] for name in names})
    state = {
        index: {key: tensors[f"{name}/{key}"] for key in ("step", "exp_avg", "exp_avg_sq")}
        for index, name in enumerate(names)
    }
    optimiser.load_state_dict({**optimiser.state_dict(), "state": state})
    return tensors["losses"].tolist()
