"""The runtimes that run a graph on the CPU. Each is a function of a batch, for several threads at once."""

from __future__ import annotations

import sys
import threading
from importlib.util import find_spec
from typing import Any

import numpy as np

from ..model.file import Weights
from ..runtime.cache import cached
from ..runtime.code import code_digest
from ..runtime.cores import core_count
from .quantising import quantise

_PROCESSOR = ("FULL_DEVICE_NAME", "OPTIMIZATION_CAPABILITIES")


class OnnxSession:
    """It runs anywhere, and runs anything."""

    def __init__(self, graph: bytes, cores: int | None, at_once: int) -> None:
        """The `at_once` calling threads share a pool of the other cores."""
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = max((cores or core_count()) - at_once, 0) + 1
        options.enable_mem_pattern = False  # it keeps a plan, and memory, for each tile shape
        options.log_severity_level = 3
        self.session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
        self.input = self.session.get_inputs()[0]

    def __call__(self, images: np.ndarray) -> np.ndarray:
        return self.session.run(None, {self.input.name: np.ascontiguousarray(images)})[0]


class OpenVinoSession:
    """Faster on x86: in bfloat16 where the processor has it, and else in bytes, given `ranges`."""

    def __init__(
        self, graph: bytes, ranges: Weights, cores: int | None, at_once: int, usual_side: int
    ) -> None:
        """In bfloat16, tiles of the usual side get a plan of their own, which is a fifth faster."""
        sys.modules.setdefault("openvino.tools.ovc", None)  # type: ignore[arg-type]  # its telemetry
        import openvino

        self._core, self._graph = openvino.Core(), graph
        self._makers = (
            openvino.get_version(),
            *(self._core.get_property("CPU", name) for name in _PROCESSOR),
        )
        has_bfloat16 = "BF16" in self._makers[-1]
        self._ranges = {} if has_bfloat16 else ranges
        self._usual = (usual_side, usual_side) if has_bfloat16 else None
        self._settings = {
            "INFERENCE_PRECISION_HINT": "bf16" if has_bfloat16 else "f32",
            "INFERENCE_NUM_THREADS": cores or core_count(),
            "NUM_STREAMS": at_once,
            "ENABLE_CPU_PINNING": False,
        }
        self._plans: dict[tuple[int, ...], Any] = {}
        self._idle: dict[bool, list[Any]] = {False: [], True: []}  # requests
        self._planning, self._starting = threading.Lock(), threading.Lock()
        self._has_run = False

    def __call__(self, images: np.ndarray) -> np.ndarray:
        """The first call goes alone: two threads that both set the bindings up wait for each other."""
        with self._starting:
            if not self._has_run:
                scores, self._has_run = self._infer(images), True
                return scores
        return self._infer(images)

    def _infer(self, images: np.ndarray) -> np.ndarray:
        is_usual = images.shape[2:] == self._usual
        idle = self._idle[is_usual]
        try:
            request = idle.pop()
        except IndexError:
            request = self._plan(
                images.shape if is_usual else (*images.shape[:2], -1, -1)
            ).create_infer_request()
        scores = request.infer([np.ascontiguousarray(images)], share_inputs=True)[0]
        idle.append(request)
        return scores

    def _plan(self, shape: tuple[int, ...]) -> Any:
        with self._planning:
            if shape not in self._plans:
                choices = shape, self._settings, self._makers, code_digest("prediction/")
                ranges = b"".join(n.encode() + each.tobytes() for n, each in self._ranges.items())
                key = self._graph + ranges + repr(choices).encode()
                plan = cached("plans", key, lambda: self._compiled(shape))
                self._plans[shape] = self._core.import_model(plan, "CPU", self._settings)
            return self._plans[shape]

    def _compiled(self, shape: tuple[int, ...]) -> bytes:
        model = self._core.read_model(self._graph)
        model.reshape(list(shape))
        quantise(model, self._ranges)
        return bytes(
            self._core.compile_model(model, "CPU", self._settings).export_model().getvalue()
        )


def has_openvino() -> bool:
    return find_spec("openvino") is not None
