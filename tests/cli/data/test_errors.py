"""Bad input gets one line that names the cause, and leaves no file."""

import os

import pytest


@pytest.mark.parametrize(
    ("args", "said"),
    [
        ("neighbours v.txt nurze", "did you mean nurse"),
        ("neighbours absent she", "absent"),
        ("neighbours . she", "directory"),
        ("neighbours v.txt she --encoding=x", "encoding"),
        ("neighbours v.txt", "required: word"),
        ("analogy v.txt she he nurse -k0", "whole number"),
        ("dat v.txt she he", "7"),
        ("embed v.txt v.txt", "is an input"),
        ("embed v.txt no/where", "no file"),
        ("embed v.txt out --min-count=99", "min-count"),
        ("embed v.txt out --epochs=1000000000", "--epochs"),
        ("embed v.txt out --negatives=1000000", "--negatives"),
        ("embed v.txt out --dimension=1000000", "--dimension"),
        ("embed v.txt out --min-count=1 --rate=nan", "rate"),
        ("embed v.txt out --min-count=1 --rate=1e300", "rate"),
        ("embed v.txt out --min-count=1 --subsample=1e-30", "subsampling"),
        ("embed v.txt out --tf=raw", "--tf does not apply"),
        ("embed v.txt out --method=lsa --pmi=tokens", "--pmi does not apply"),
        ("embed v.txt out --method=ppmi --pmi=tokens --alpha=0.75", "--alpha does not apply"),
        ("terms v.txt --tokens=(", "--tokens"),
        ("terms v.txt --tokens=zzz", "no words"),
        ("evaluate v.txt v.txt", "v.txt"),
        ("bias v.txt nurse --pairs=she", "pairs such as"),
        ("drift v.txt v.txt --min-count=1", "too few"),
        ("classify -", "empty"),
        ("plot words v.txt she -o p.png", "two words"),
        ("plot faces v.txt she he -o p.doc", ".png"),
    ],
)
def test_bad_input(run, plane, args, said):
    done = run(*args.split())
    assert (done.status, done.err.count("\n"), os.listdir()) == (2, 1, ["v.txt"])
    assert said in done.err
