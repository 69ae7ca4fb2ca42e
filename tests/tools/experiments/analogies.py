"""The analogy benchmark on the GloVe slice, by section."""

from tests.tools.experiments.corpora import analogies, glove
from vsem_ref.formulas.evaluation import solved

if __name__ == "__main__":
    everything = []
    for section, questions in analogies().items():
        marks = [mark for mark in solved(glove(), questions) if mark is not None]
        print(f"{section}: {sum(marks)} of {len(marks)}", flush=True)
        everything += marks
    print(f"all: {sum(everything)} of {len(everything)}")
