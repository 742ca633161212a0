"""Opens a model with onnxruntime, in the same way for every part of Raven."""

from pathlib import Path
from typing import Any

# Either would widen a 16-bit weight once, and keep the result.
_FOLDING = ["ConstantFolding", "FuseFp16InitializerToFp32NodeTransformer"]


def open_session(model: Path | str | bytes, threads: int = 1, *, folding: bool = True) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 4
    # Spinning threads would starve the listener.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # Every input has its own length, so memory kept for the next would only grow.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    session = onnxruntime.InferenceSession(
        model,
        options,
        providers=["CPUExecutionProvider"],
        disabled_optimizers=[] if folding else _FOLDING,
    )
    session._model_bytes = None  # a whole copy, kept only to try another provider with
    return session
