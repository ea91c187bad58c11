"""Turn OpenAI's Whisper weights into a CTranslate2 int8 model, without PyTorch."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np


def convert(source: Path, target: Path) -> None:
    from ctranslate2.specs import WhisperSpec
    from safetensors.numpy import load_file

    shape = _read_json(source / "config.json")
    spec = WhisperSpec(
        shape["encoder_layers"],
        shape["encoder_attention_heads"],
        shape["decoder_layers"],
        shape["decoder_attention_heads"],
    )
    _Weights(load_file(source / "model.safetensors")).fill(spec)

    generation = _read_json(source / "generation_config.json")
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())
    spec.register_vocabulary(_vocabulary(source / "tokenizer.json", shape["vocab_size"]))

    spec.validate()
    spec.optimize("int8")
    target.mkdir()
    spec.save(str(target))
    shutil.copy(source / "tokenizer.json", target)


def _read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def _vocabulary(tokenizer_file: Path, size: int) -> list[str]:
    tokenizer = _read_json(tokenizer_file)
    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    tokens: list[str] = sorted(ids, key=ids.get)
    timestamps = [f"<|{step * 0.02:.2f}|>" for step in range(size - len(tokens))]
    return tokens + timestamps


class _Weights:
    """Copies tensors from their Transformers names to their places in a CTranslate2 specification."""

    def __init__(self, tensors: dict[str, Any]) -> None:
        self._tensors = {name.removeprefix("model."): tensor for name, tensor in tensors.items()}

    def fill(self, spec: Any) -> None:
        self._linear(spec.encoder.conv1, "encoder.conv1")
        self._linear(spec.encoder.conv2, "encoder.conv2")
        spec.decoder.embeddings.weight = spec.decoder.projection.weight = self._tensors["decoder.embed_tokens.weight"]
        for name, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
            stack.position_encodings.encodings = self._tensors[f"{name}.embed_positions.weight"]
            self._norm(stack.layer_norm, f"{name}.layer_norm")
            for index, layer in enumerate(stack.layer):
                prefix = f"{name}.layers.{index}"
                self._attention(layer.self_attention, f"{prefix}.self_attn", fused=("qkv",))
                if name == "decoder":
                    self._attention(layer.attention, f"{prefix}.encoder_attn", fused=("q", "kv"))
                self._linear(layer.ffn.linear_0, f"{prefix}.fc1")
                self._linear(layer.ffn.linear_1, f"{prefix}.fc2")
                self._norm(layer.ffn.layer_norm, f"{prefix}.final_layer_norm")

    def _attention(self, spec: Any, prefix: str, fused: tuple[str, ...]) -> None:
        for linear, parts in zip(spec.linear[:-1], fused, strict=True):
            self._linear(linear, *(f"{prefix}.{part}_proj" for part in parts))
        self._linear(spec.linear[-1], f"{prefix}.out_proj")
        self._norm(spec.layer_norm, f"{prefix}_layer_norm")

    def _linear(self, spec: Any, *names: str) -> None:
        weights = [self._tensors[f"{name}.weight"] for name in names]
        # Whisper's keys have no bias.
        biases = [
            self._tensors.get(f"{name}.bias", np.zeros(len(weight), weight.dtype))
            for name, weight in zip(names, weights, strict=True)
        ]
        spec.weight, spec.bias = np.concatenate(weights), np.concatenate(biases)

    def _norm(self, spec: Any, name: str) -> None:
        spec.gamma, spec.beta = self._tensors[f"{name}.weight"], self._tensors[f"{name}.bias"]
