"""Makes an 8-bit network give a text the same vector in any batch.

As published, such a network rounds each layer's input on one scale for the whole batch, so a
text's neighbors in the batch move its vector, to a cosine as low as 0.94. Here every token gets a
scale of its own. That is finer too, so vectors come closer to those of the full-precision model.
"""

from collections import defaultdict
from typing import Any

import numpy as np

_STEP, _ZERO, _TINY, _LAST = (f"steady/{name}" for name in ("step", "zero", "tiny", "last"))


def steadied(network: bytes) -> bytes:
    """An ONNX file with the same weights. What is not rounded in the usual way is left alone."""
    import onnx
    from onnx.helper import make_node
    from onnx.numpy_helper import from_array

    model = onnx.load_from_string(network)
    nodes = list(model.graph.node)
    users = defaultdict(list)
    for node in nodes:
        for name in node.input:
            users[name].append(node)
    opset = max(each.version for each in model.opset_import if each.domain in ("", "ai.onnx"))

    def rounding(node: Any) -> list[Any]:
        (given,), (rounded, scale, zero) = node.input, node.output
        size, top, peak, unit = (f"{scale}/{name}" for name in ("size", "top", "peak", "unit"))
        return [
            make_node("Abs", [given], [size]),
            make_node("ReduceMax", [size, _LAST], [top])
            if opset >= 18
            else make_node("ReduceMax", [size], [top], axes=[-1]),
            make_node("Max", [top, _TINY], [peak]),
            make_node("Div", [given, peak], [unit]),
            make_node("QuantizeLinear", [unit, _STEP, _ZERO], [rounded]),
            make_node("Identity", [_STEP], [scale]),
            make_node("Identity", [_ZERO], [zero]),
        ]

    rewritten = []
    peaks: dict[str, str] = {}  # for each product of rounded numbers, what its rows were divided by
    for node in nodes:
        if node.op_type == "DynamicQuantizeLinear" and (products := _products(node, users)):
            rewritten += rounding(node)
            peaks |= dict.fromkeys(products, f"{node.output[1]}/peak")
        elif (result := node.output[0]) in peaks:
            rewritten.append(make_node("Mul", node.input, [f"{result}/unit"]))
            rewritten.append(make_node("Mul", [f"{result}/unit", peaks[result]], [result]))
        else:
            rewritten.append(node)
    if not peaks:
        return network
    del model.graph.node[:]
    model.graph.node.extend(rewritten)
    constants = {_STEP: np.float32(1 / 127), _ZERO: np.uint8(128), _TINY: np.float32(1e-20)}
    constants |= {_LAST: np.array([-1], np.int64)} if opset >= 18 else {}  # type: ignore[dict-item]
    model.graph.initializer.extend(from_array(np.asarray(v), name) for name, v in constants.items())
    return bytes(model.SerializeToString())


def _products(rounding: Any, users: dict[str, list[Any]]) -> list[str]:
    """The results that a rounding's scale goes into; none unless all are of the usual form."""
    rounded, scale, _ = rounding.output
    scalings = users[scale]
    results = [result for scaling in scalings for result in users[scaling.output[0]]]
    usual = all(n.op_type == "MatMulInteger" and n.input[0] == rounded for n in users[rounded])
    usual &= all(node.op_type == "Mul" for node in [*scalings, *results])
    return [result.output[0] for result in results] if usual else []
