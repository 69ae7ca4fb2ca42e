"""The types in which the catalogue describes an op."""

from vsem_ref.oracle.definition.cases import Args, Axis, Case, Group, Loss, NoResult, Trial, Values
from vsem_ref.oracle.definition.conventions import (
    Choice,
    Convention,
    Conventions,
    Guard,
    Number,
    Option,
    Value,
)
from vsem_ref.oracle.definition.expected import (
    NO_LOGARITHM,
    NO_VALUE,
    Expected,
    Mismatch,
    Property,
    Sparse,
    Undefined,
    WrongShape,
)
from vsem_ref.oracle.definition.faults import AnyFault, Fault, Kind, Record, Variant
from vsem_ref.oracle.definition.lab import Experiment, Lab
from vsem_ref.oracle.definition.op import AnyOp, Assessment, BaseOp, Op, StatisticalOp, Verdict
from vsem_ref.oracle.definition.precision import (
    BFLOAT16,
    FLOAT16,
    FLOAT32,
    FLOAT64,
    Precision,
    Tolerance,
)

__all__ = [
    "BFLOAT16",
    "FLOAT16",
    "FLOAT32",
    "FLOAT64",
    "NO_LOGARITHM",
    "NO_VALUE",
    "AnyFault",
    "AnyOp",
    "Args",
    "Assessment",
    "Axis",
    "BaseOp",
    "Case",
    "Choice",
    "Convention",
    "Conventions",
    "Expected",
    "Experiment",
    "Fault",
    "Group",
    "Guard",
    "Kind",
    "Lab",
    "Loss",
    "Mismatch",
    "NoResult",
    "Number",
    "Op",
    "Option",
    "Precision",
    "Property",
    "Record",
    "Sparse",
    "StatisticalOp",
    "Tolerance",
    "Trial",
    "Undefined",
    "Value",
    "Values",
    "Variant",
    "Verdict",
    "WrongShape",
]
