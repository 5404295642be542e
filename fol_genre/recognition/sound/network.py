"""A small network that finds the notes of the harmony in a spectrum. `data/sound/fit.py` fits its weights.

Two layers look at each pitch, its partials and its neighbours. The octaves are then added up, and each
further stage compares a pitch class with itself at other times, and then with the other eleven. All pitches
share their weights, so what is learned in one key holds in every other.
"""

from collections.abc import Mapping

import numpy as np

from fol_genre.recognition.frames import Floats

#: For each pitch class, the chances that it is a note of the chord, its root, its bass, and that it sounds.
PITCH_OUTPUTS = ("tones", "root", "bass", "notes")
#: For each frame, the chances that the chord changes, that a note sounds, and that two different ones do.
FRAME_OUTPUTS = ("change", "pitched", "together")
OCTAVES = 6
#: The semitones from a pitch to the notes whose partial it may be, its neighbours, and its own partials.
OFFSETS = np.array([-28, -24, -19, -12, -7, -2, -1, 0, 1, 2, 12, 19, 24, 28, 31])
#: How many frames back and ahead each stage looks.
REACHES = (1, 2, 4, 8, 16)
#: The interval from each pitch class (column) up to each other (row).
INTERVALS = (np.arange(12)[:, None] - np.arange(12)) % 12

_BLOCK_FRAMES = 512


def chances(spectrum: Floats, weights: Mapping[str, Floats]) -> dict[str, Floats]:
    """Each output for every frame of a spectrum. It works a block at a time, which bounds the memory."""
    blocks = []
    for start in range(0, len(spectrum), _BLOCK_FRAMES):
        first = max(0, start - sum(REACHES))
        block = forward(spectrum[first : start + _BLOCK_FRAMES + sum(REACHES)], weights)
        blocks.append(block[start - first :][:_BLOCK_FRAMES])
    outputs = dict(zip(PITCH_OUTPUTS + FRAME_OUTPUTS, np.concatenate(blocks).transpose(2, 0, 1), strict=True))
    return {name: values if name in PITCH_OUTPUTS else values[:, 0] for name, values in outputs.items()}


def forward(
    spectrum: Floats, weights: Mapping[str, Floats], trace: dict[str, tuple[Floats, Floats]] | None = None
) -> Floats:
    """(frames, 12, outputs). `trace` is given each layer's input and output, which fitting needs."""

    def layer(name: str, inputs: Floats, rectified: bool = True) -> Floats:
        matrix = weights[name] if weights[name].ndim == 2 else circulant(weights[name])
        inputs = inputs.reshape(-1, len(matrix))
        outputs: Floats = (inputs @ matrix).reshape(len(spectrum), -1, weights[name].shape[-1])
        outputs += weights[f"{name} bias"]
        if trace is not None:
            trace[name] = inputs, outputs
        if rectified:
            np.maximum(outputs, 0, out=outputs)
        return outputs

    pitches = layer("pitch", layer("partials", _surroundings(spectrum)))
    state = pitches.reshape(len(spectrum), OCTAVES, 12, -1).sum(axis=1)
    for reach in REACHES:
        state = state + layer(
            f"time {reach}", np.dstack([delayed(state, reach), state, delayed(state, -reach)])
        )
        state = state + layer(f"intervals {reach}", layer(f"summary {reach}", state, rectified=False))
    scores = layer("outputs", state, rectified=False)
    of_frames = scores[..., len(PITCH_OUTPUTS) :]
    of_frames[:] = of_frames.mean(axis=1, keepdims=True)
    logistic: Floats = 0.5 + 0.5 * np.tanh(scores / 2)
    return logistic


def circulant(weights: Floats) -> Floats:
    """The matrix from all pitch classes to all, out of the weights for each interval between two."""
    return weights[INTERVALS].transpose(0, 2, 1, 3).reshape(12 * weights.shape[1], -1)


def delayed(values: Floats, frames: int) -> Floats:
    """The values so many frames later, or earlier if negative, with zeros where there are none."""
    result = np.zeros_like(values)
    if frames > 0:
        result[frames:] = values[:-frames]
    else:
        result[:frames] = values[-frames:]
    return result


def _surroundings(spectrum: Floats) -> Floats:
    """For each pitch: the levels at its offsets, then how high it lies and the loudest level below it."""
    count, margin = 12 * OCTAVES, int(OFFSETS.max())
    padded = np.pad(spectrum, ((0, 0), (margin, margin + 1), (0, 0)))
    below = np.maximum.accumulate(padded[:, margin - 2 : margin - 2 + count, 0], axis=1)
    padded = padded - np.float32(0.25)
    # The last place is taken only to be overwritten, which is quicker than joining two arrays.
    inputs: Floats = padded.take(np.arange(count)[:, None] + margin + np.append(OFFSETS, 0), axis=1)
    height = np.linspace(-1, 1, count)
    inputs[:, :, -1, 0], inputs[:, :, -1, 1], inputs[:, :, -1, 2] = below - 0.5, height, abs(height) - 0.5
    return inputs
