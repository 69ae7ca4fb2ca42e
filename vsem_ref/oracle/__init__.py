"""The engine that judges an implementation. It knows no op by name: the catalogue has those.

`definition` holds the types in which an op is described. An answer then travels one way:

    calling     asks the implementation
    judging     compares its answers with what the op's model expects
    diagnosis   finds the conventions and the faults that reproduce them
    reports     puts the result into words

`examine.py` takes one op through the first three, and is the place to start reading.
"""
