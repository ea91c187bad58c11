"""Opens ONNX models so that they share the processor fairly."""

from pathlib import Path
from typing import Any


def open_session(path: Path, threads: int = 1) -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # Windows' own tracing does not heed the package's switch
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = threads, 3
    # A spinning thread would burn a core between calls, and starve the others when another program is busy.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
