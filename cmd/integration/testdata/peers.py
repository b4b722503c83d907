"""Prints the samples a second of PyTorch or ONNX Runtime on one thread, whenever it is asked.

Its one argument is MLP or ResNet, the reference networks of bench_test.go. Each line of its input
is training, batch1 or batch64, or one of the last two with -int8.
"""
import sys
import tempfile
import time

import onnxruntime
import torch
from onnxruntime import quantization
from torch import nn

ACTIONS = 121


class MLP(nn.Module):
    shape, batch = (370,), 256

    def __init__(self):
        super().__init__()
        self.hidden = nn.Sequential(nn.Linear(370, 256), nn.ReLU(), nn.Linear(256, 256), nn.ReLU())
        self.heads = nn.Linear(256, ACTIONS + 1)

    def forward(self, boards):
        outputs = self.heads(self.hidden(boards))
        return outputs[:, :ACTIONS], outputs[:, ACTIONS].tanh()


class Block(nn.Sequential):
    def __init__(self):
        super().__init__(nn.Conv2d(32, 32, 3, padding=1), nn.ReLU(), nn.Conv2d(32, 32, 3, padding=1))

    def forward(self, cells):
        return (cells + super().forward(cells)).relu()


class ResNet(nn.Module):
    shape, batch = (3, 11, 11), 64

    def __init__(self):
        super().__init__()
        self.tower = nn.Sequential(nn.Conv2d(3, 32, 3, padding=1), nn.ReLU(), *(Block() for _ in range(4)))
        self.policy, self.value = nn.Conv2d(32, 1, 1), nn.Linear(32, 1)

    def forward(self, boards):
        cells = self.tower(boards)
        return self.policy(cells).flatten(1), self.value(cells.mean((2, 3))).tanh()[:, 0]


def rate(samples, run):
    """Over a fifth of a second, as in bench_test.go."""
    run()
    start, runs = time.perf_counter(), 0
    while time.perf_counter() - start < 0.2:
        run()
        runs += 1
    return samples * runs / (time.perf_counter() - start)


def boards(network, count):
    return (torch.rand(count, *network.shape) < 0.3).float()


def training(network):
    inputs, values = boards(network, network.batch), torch.rand(network.batch) * 2 - 1
    policies = torch.randn(network.batch, ACTIONS).softmax(1)
    optimizer = torch.optim.Adam(network.parameters(), 1e-3, fused=True)

    def step():
        optimizer.zero_grad()
        logits, guesses = network(inputs)
        (nn.functional.cross_entropy(logits, policies) + nn.functional.mse_loss(guesses, values)).backward()
        optimizer.step()

    return network.batch, step


class Calibration(quantization.CalibrationDataReader):
    def __init__(self, feed):
        self.feeds = iter([feed])

    def get_next(self):
        return next(self.feeds, None)


def inference(network, batch, int8=False):
    inputs, options = boards(network, batch), onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    feed = {"boards": inputs.numpy()}
    with tempfile.TemporaryDirectory() as folder:
        model = f"{folder}/model.onnx"
        torch.onnx.export(network.eval(), (inputs,), model, input_names=["boards"], dynamo=False)
        if int8:
            quantization.quantize_static(model, model, Calibration(feed), activation_type=quantization.QuantType.QUInt8)
        session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    return batch, lambda: session.run(None, feed)


onnxruntime.disable_telemetry_events()
torch.manual_seed(1)
torch.set_num_threads(1)
torch.set_flush_denormal(True)
chosen = {"MLP": MLP, "ResNet": ResNet}[sys.argv[1]]()
work = {f"batch{n}{kind}": inference(chosen, n, bool(kind)) for n in (1, 64) for kind in ("", "-int8")}
work["training"] = training(chosen.train())
for line in sys.stdin:
    print(rate(*work[line.strip()]), flush=True)
