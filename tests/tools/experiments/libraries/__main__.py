"""Install and check the libraries, confirm their faults, and rewrite spec/libraries.md.

The page is written once each library has a report that agrees with confirmations.py.
"""

import argparse
import sys

from tests.tools.experiments.libraries import confirmations, measure, page, places
from tests.tools.experiments.libraries.subjects import LIBRARIES


def examine(name, options):
    if not (options.resume and measure.saved(name)):
        measure.measure(name, LIBRARIES[name](), options.seeds)
    for claim in confirmations.FAULTS + confirmations.TRAPS:
        if claim.library == name:
            confirmations.confirm(claim)
    return ", ".join(f"{op} {r['verdict']}" for op, r in measure.saved(name)["ops"].items())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(LIBRARIES)}")
    parser.add_argument("--seeds", type=int, default=1, help="how many must give the same verdict")
    parser.add_argument("--resume", action="store_true", help="keep the reports of earlier runs")
    options = parser.parse_args()
    if unknown := set(options.names) - set(LIBRARIES):
        parser.error(f"there is no library {', '.join(unknown)}; --help lists them")
    places.prepare()
    for name in options.names or LIBRARIES:
        try:
            print(f"{name}: {examine(name, options)}", flush=True)
        except places.Absent as absent:
            print(f"{name} is skipped: {absent}", flush=True)
    reports = {name: report for name in LIBRARIES if (report := measure.saved(name))}
    objections = [
        f"{name}: {objection}"
        for name, report in reports.items()
        for objection in confirmations.objections(name, report["ops"])
    ]
    if objections:
        sys.exit("\n".join(objections))
    if lacking := len(LIBRARIES) - len(reports):
        print(f"The page is left as it is, since {lacking} libraries have no report yet.")
    else:
        page.rewrite(reports)


if __name__ == "__main__":
    main()
