"""The learnt part of naming, as scripts/build_names.py writes it."""

import gzip
from functools import cache
from pathlib import Path

import msgspec

from rehint.planning.naming.candidates import CUES
from rehint.planning.naming.lexicon import Lexicon
from rehint.planning.network import Network
from rehint.versioned import decode_versioned

NAME_MODEL_FILE = Path(__file__).with_name("names.json.gz")
_FORMAT, _VERSION = "rehint-name-model", 1


class NameModel(msgspec.Struct, frozen=True):
    lexicon: Lexicon
    network: Network  # its score is the log-odds of a name's F1 against the developer's
    format: str = _FORMAT
    version: int = _VERSION


@cache
def shipped_name_model() -> NameModel:
    content = gzip.decompress(NAME_MODEL_FILE.read_bytes())
    model = decode_versioned(content, NAME_MODEL_FILE, NameModel, _FORMAT, _VERSION, "install rehint again")
    model.network.require_inputs(CUES)
    return model
