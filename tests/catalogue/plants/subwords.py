NEEDS = {"bpe_merges": {"overlap-struck-off": {"overlaps": "skipped"}}}
# "any" allows what each of the other rules gives.
ALIKE = {"bpe_merges": {"ties": ["any"]}}
