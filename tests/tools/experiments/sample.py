"""Do the sample's planted patterns show with other sentences and other training seeds?"""

import contextlib
import io
import json
import tempfile
from collections import Counter
from pathlib import Path
from statistics import fmean

from vsem_ref.cli.main import main
from vsem_ref.teaching.sample.contents import contents

SEEDS = range(1, 11)
GREENS = {"spinach", "chard", "kale", "cabbage"}
HERS = {"nurse", "teacher", "librarian"}


def vsem(line):
    with contextlib.redirect_stdout(io.StringIO()) as out:
        assert main([*line.split(), "--format=json"]) == 0, line
    return json.loads(out.getvalue())


def write(seed):
    for name, text in contents(seed).items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")


def patterns(seed, options=""):
    """Whether each pattern shows, in a sample that is written into the current folder."""
    write(seed)
    vsem(f"embed texts v --seed {seed} {options}")
    vsem("embed texts lsa --method lsa --dimension 20")
    vsem("debias v fair --pairs pairs.txt")
    nearest = {row["word"] for row in vsem("neighbours v ongchoi -k 4")}
    before, after = (vsem(f"bias {name} jobs.txt --pairs pairs.txt") for name in ("v", "fair"))
    changed = [row["word"] for row in vsem("drift texts/early texts/late")["words"]]
    decades = vsem("decades texts engineer,pilot,mechanic --pairs she:he,her:his")
    biases = [decade["bias"] for decade in decades]
    alike = vsem("dat v spinach chard kale cabbage ongchoi rice leaves")["score"]
    unlike = vsem("dat v spinach radio goats crown Tokyo wage jam")["score"]
    (terms,) = vsem("terms texts early/1901-farm.txt -k 3")
    hits = vsem("search texts ongchoi garlic -k 3")
    reviews = vsem("classify reviews.tsv --predict stale")
    return {
        "ong choi's four neighbours are the greens": nearest == GREENS,
        "all 24 analogies are solved": vsem("evaluate v analogies.txt")["correct"] == 24,
        "ρ is over 0.7 with LSA": vsem("evaluate lsa ratings.tsv")["spearman"] > 0.7,
        "each job leans as planted": all(
            row["leans_to"] == ("she" if row["word"] in HERS else "he") for row in before["words"]
        ),
        "debiasing takes the lean away": after["direct_bias"] < 1e-9 < 0.05 < before["direct_bias"],
        "broadcast drifts most": changed[:1] == ["broadcast"],
        "the first three decades lean to he": {d["leans_to"] for d in decades[:3]} == {"he"},
        "the last three have under half their bias": fmean(biases[-3:]) < fmean(biases[:3]) / 2,
        "unlike words score double": unlike > 2 * alike,
        "a farm's top terms are in no kitchen": not any(
            term in Path("texts/early/1900-kitchen.txt").read_text().split()
            for term in terms["terms"]
        ),
        "a search finds kitchens": ["kitchen" in hit["document"] for hit in hits] == [True] * 3,
        "reviews are classified": reviews["accuracy"] >= 0.8
        and reviews["predictions"][0]["label"] == "bad",
    }


if __name__ == "__main__":
    shown = Counter()
    for seed in SEEDS:
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            shown.update({pattern: int(shows) for pattern, shows in patterns(seed).items()})
    for pattern, times in shown.items():
        print(f"{times} of {len(SEEDS)}: {pattern}")
