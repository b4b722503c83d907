"""Holds each NAME.onnx to NAME.bin: float32 rows of observation, mask, policy and value."""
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
    size, actions = (given.shape[1] for given in model.get_inputs())
    rows = np.fromfile(path.with_suffix(".bin"), "<f4").reshape(-1, size + 2 * actions + 1)
    observation, mask, policy, value = np.split(rows, [size, size + actions, -1], axis=1)

    errors = []
    for batch in (slice(0, 1), slice(1, 4), slice(None)):
        got_policy, got_value = model.run(["policy", "value"], {"observation": observation[batch], "mask": mask[batch]})
        assert got_policy.shape == policy[batch].shape and got_value.shape == value[batch, 0].shape, path
        assert not got_policy[mask[batch] == 0].any(), f"{path}: an illegal move has a chance"
        errors += [abs(got_policy - policy[batch]).max(), abs(got_value - value[batch, 0]).max()]

    got_policy, got_value = model.run(["policy", "value"], {"observation": observation[:8], "mask": 0 * mask[:8]})
    assert not got_policy.any() and (abs(got_value) <= 1).all(), f"{path}: with no legal move"

    assert np.isfinite(errors).all(), path
    reports[path.stem] = {
        "error": float(np.max(errors)),
        "positions": len(rows),
        "metadata": model.get_modelmeta().custom_metadata_map,
    }
print(json.dumps(reports))
