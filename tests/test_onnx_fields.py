import numpy as np
import onnx
from onnx import helper, numpy_helper

from assistant import onnx_fields


def test_what_is_read_and_written_is_what_the_onnx_package_reads_and_writes():
    big = numpy_helper.from_array(np.ones((300, 70), np.float32), "big")
    step = helper.make_node("Softmax", ["big"], ["soft"], name="first", axis=-1)
    model = helper.make_model(helper.make_graph([step], "graph", [], [], [big]))
    read = onnx_fields.Model(model.SerializeToString())
    [node] = [each for each in read.graph if each.number == onnx_fields.NODE]
    assert node.texts(onnx_fields.NODE_NAME) == ["first"]

    values = np.arange(600, dtype=np.float32).reshape(200, 3).T
    added = [
        onnx_fields.node("Add", ["soft", "more"], "sum"),
        onnx_fields.weight("more", values),
        onnx_fields.floats(onnx_fields.OUTPUT, "sum"),
    ]
    written = b"".join(read.with_graph([*(each.encoded for each in read.graph), *added]))
    model.graph.node.append(helper.make_node("Add", ["soft", "more"], ["sum"]))
    model.graph.initializer.append(numpy_helper.from_array(values, "more"))
    model.graph.output.append(helper.make_tensor_value_info("sum", onnx.TensorProto.FLOAT, None))
    assert onnx.load_from_string(written) == model
