"""Holds each NAME.onnx to NAME.bin: float32 rows of its inputs, and then of its outputs."""
import json
import sys
from pathlib import Path

import numpy as np
import onnx
import onnxruntime

options = onnxruntime.SessionOptions()
options.intra_op_num_threads = 1
reports = {}
for path in Path(sys.argv[1]).glob("*.onnx"):
    onnx.checker.check_model(str(path), full_check=True)
    assert {node.domain for node in onnx.load(str(path)).graph.node} == {""}
    model = onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
    tensors = model.get_inputs() + model.get_outputs()
    row = np.dtype([(tensor.name, "<f4", tuple(tensor.shape[1:])) for tensor in tensors])
    rows = np.fromfile(path.with_suffix(".bin"), row)
    outputs = [tensor.name for tensor in model.get_outputs()]
    assert row.names in (("observation", "mask", "policy", "value"), ("observation", "seat", "value")), path

    errors = []
    for batch in (rows[:1], rows[1:4], rows):
        inputs = {tensor.name: batch[tensor.name].copy() for tensor in model.get_inputs()}
        for name, got in zip(outputs, model.run(outputs, inputs), strict=True):
            assert got.shape == batch[name].shape, path
            assert name != "policy" or not got[batch["mask"] == 0].any(), f"{path}: an illegal move has a chance"
            errors.append(abs(got - batch[name]).max())

    if "policy" in outputs:
        policy, value = model.run(outputs, {"observation": rows["observation"][:8].copy(), "mask": 0 * rows["mask"][:8]})
        assert not policy.any() and (abs(value) <= 1).all(), f"{path}: with no legal move"

    assert np.isfinite(errors).all(), path
    reports[path.stem] = {
        "error": float(np.max(errors)),
        "positions": len(rows),
        "metadata": model.get_modelmeta().custom_metadata_map,
    }
print(json.dumps(reports))
