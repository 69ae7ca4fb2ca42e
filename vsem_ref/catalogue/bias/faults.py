"""The mistakes that several of the ops on bias can have."""

from vsem_ref.oracle.definition import AnyFault, Fault

RAW_VECTORS: AnyFault = Fault(
    "vectors-not-normalised",
    "The word vectors are not scaled to length 1 first.",
    "Normalise each before anything else. If the callers do that, check it with them.",
)
RAW_DIRECTION: AnyFault = Fault(
    "direction-not-normalised",
    "The direction is taken to be of length 1.",
    "Normalise it first. If the callers do that, check it with them.",
)
