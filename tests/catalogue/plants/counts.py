_HARMONIC = {"weighting": "harmonic"}
NEEDS = {
    "cooccurrence": {
        "distance-off-by-one": _HARMONIC,
        "signed-distance": _HARMONIC,
        "rounded-result": _HARMONIC,
    }
}
