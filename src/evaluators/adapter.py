"""Calls the user's function for Polydeme. It needs Python 3.7, and no package.

The first line of input lists the names; each later one is a design, with any seed. A reply is one
line: "ready", numbers, or a word and a sentence that completes "the evaluator ...".
"""

from __future__ import annotations

import os
import sys

# The user's folder must not shadow these.
sys.path[:] = [folder for folder in sys.path if folder]

import inspect  # noqa: E402
import json  # noqa: E402
import traceback  # noqa: E402
import types  # noqa: E402
from collections.abc import Callable  # noqa: E402
from typing import Any, Tuple  # noqa: E402, UP035

# A declared name, the size of its array or 0, and a key of READERS.
Declared = Tuple[str, int, str]  # noqa: UP006
READERS: dict[str, Callable[[bytes], Any]] = {
    "float": float,
    "int": int,
    "str": bytes.decode,
    "bool": lambda word: word.lower() == b"true",
}


class Refusal(Exception):
    """What is wrong with the function or its result, where a traceback would not help."""


def load(path: str, name: str) -> Callable[..., Any]:
    folder, file = os.path.split(os.path.abspath(path))
    sys.path.insert(0, folder)
    sys.argv = [path]
    # A cached module is known by its size and its second, so a quick edit could go unseen.
    sys.dont_write_bytecode = True
    module = types.ModuleType(os.path.splitext(file)[0])
    module.__file__ = os.path.join(folder, file)
    sys.modules.setdefault(module.__name__, module)
    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec", dont_inherit=True)
    exec(code, vars(module))
    found: Any = module
    for part in name.split("."):
        found = getattr(found, part, None)
    if not callable(found):
        own = [
            key
            for key, value in vars(module).items()
            if inspect.isfunction(value) and value.__module__ == module.__name__
        ]
        raise Refusal(f"{path} has no function {name}; it defines {', '.join(own) or 'none'}")
    function: Callable[..., Any] = found
    return function


def takes_mapping(function: Callable[..., Any], names: list[str], has_seeds: bool) -> bool:
    """Whether it wants all variables in one dict, and not as keywords."""
    try:
        signature = inspect.signature(function)
    except ValueError:
        return False
    takes = f"takes ({', '.join(signature.parameters)})"
    extras = {"seed": 0} if has_seeds else {}
    try:
        signature.bind_partial(**extras)
    except TypeError:
        raise Refusal(
            f"{takes}, so it would never see its seed; add the parameter seed, and draw all noise "
            "from that, or else set noise.seeds = none"
        ) from None
    try:
        signature.bind(**dict.fromkeys(names), **extras)
    except TypeError as mismatch:
        parameters = signature.parameters.values()
        required = [p.name for p in parameters if p.default is p.empty and p.name not in extras]
        if len(required) == 1 and required[0] not in names:
            return True
        wants_seed = "seed" in required and "seed" not in names
        raise Refusal(
            f"{takes}, but the study's variables are {', '.join(names)}: {mismatch}"
            + ("; for a seed, set noise.seeds = each" if wants_seed else "")
        ) from None
    return False


def design_of(line: bytes, variables: list[Declared]) -> dict[str, Any]:
    words = iter(line.split())
    design: dict[str, Any] = {}
    for name, size, reader in variables:
        values = [READERS[reader](next(words)) for _ in range(size or 1)]
        design[name] = values if size else values[0]
    return design


def flatten(value: Any) -> list[float]:
    if hasattr(value, "tolist"):
        value = value.tolist()
    if not isinstance(value, (str, bytes, set, frozenset, dict, complex)):
        if hasattr(value, "__iter__"):
            return [number for item in value for number in flatten(item)]
        if hasattr(value, "__float__"):
            return [float(value)]
    raise Refusal(f"returned {value!r:.80} where a number belongs")


def by_name(result: Any, wanted: list[Declared]) -> list[float]:
    keys = {str(key).lower(): key for key in result.keys()}
    keys.update({str(key): key for key in result.keys()})

    def find(name: str, size: int) -> list[float]:
        key = keys.get(name, keys.get(name.lower()))
        if key is None and size:
            return [number for i in range(size) for number in find(f"{name}{i + 1}", 0)]
        if key is None:
            raise Refusal(f"returned no {name}, but only {', '.join(map(str, result.keys()))}")
        numbers = flatten(result[key])
        if len(numbers) != (size or 1):
            raise Refusal(f"returned {len(numbers)} numbers for {name}, not {size or 1}")
        return numbers

    return [number for name, size, _ in wanted for number in find(name, size)]


def results_of(result: Any, wanted: list[Declared]) -> list[float]:
    names = [name for name, _, _ in wanted]
    if result is None:
        raise Refusal(f"returned None; it must return {', '.join(names)}")
    if getattr(getattr(result, "dtype", None), "names", None):
        result = {field: result[field] for field in result.dtype.names}
    if {name.lower() for name in names} & {f.lower() for f in getattr(result, "_fields", ())}:
        result = result._asdict()
    if hasattr(result, "keys"):
        return by_name(result, wanted)
    numbers = flatten(result)
    expected = sum(size or 1 for _, size, _ in wanted)
    if len(numbers) != expected:
        raise Refusal(
            f"returned {len(numbers)} number{'s' * (len(numbers) != 1)}; "
            f"the study expects {expected} ({' '.join(names)})"
        )
    return numbers


def show_traceback(error: BaseException) -> str:
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals is globals():
        frames = frames.tb_next
    traceback.print_exception(type(error), error, frames, file=sys.__stderr__)
    return f"raised {type(error).__name__}" + (f": {error}" if str(error) else "")


def serve(path: str, name: str) -> None:
    # On descriptors of their own, so that no print, C library or child can touch the dialogue.
    questions = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    def reply(*words: str) -> None:
        for stream in (sys.stdout, sys.stderr):
            if not getattr(stream, "closed", True):
                stream.flush()
        replies.write(" ".join(" ".join(words).split()).encode(errors="replace")[:4000] + b"\n")
        replies.flush()

    variables, wanted, has_seeds = json.loads(questions.readline())
    try:
        function = load(path, name)
        is_mapping = takes_mapping(function, [name for name, _, _ in variables], has_seeds)
    except Refusal as refusal:
        return reply("unusable", str(refusal))
    except BaseException as error:
        return reply("unusable", show_traceback(error), f"while {sys.executable} loaded {path}")
    reply("ready")
    for line in questions:
        design = design_of(line, variables)
        extras = {"seed": int(line.rpartition(b" ")[2])} if has_seeds else {}
        try:
            result = function(design, **extras) if is_mapping else function(**design, **extras)
            numbers = results_of(result, wanted)
        except Refusal as refusal:
            reply("garbled", str(refusal))
        except (Exception, SystemExit) as error:
            reply("exception", show_traceback(error))
        else:
            replies.write(" ".join(map(repr, numbers)).encode() + b"\n")
            replies.flush()


if __name__ == "__main__":
    serve(*sys.argv[1:])
