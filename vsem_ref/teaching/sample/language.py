"""The words and the sentences of the sample, all written for this project.

A sentence is a template, in which `{green}` stands for any one of the greens. Words that fill the
same slot keep the same company, and that is all that makes them alike.
"""

from typing import NamedTuple

SLOTS = {
    "green": ["spinach", "chard", "kale", "cabbage"],
    "fruit": ["apples", "pears", "plums", "cherries"],
    "spice": ["garlic", "ginger", "salt", "pepper"],
    "dish": ["soup", "stew", "pie", "cake"],
    "praise": ["delicious", "tasty", "superb", "lovely"],
    "blame": ["bland", "burnt", "stale", "awful"],
    "crop": ["wheat", "barley", "oats", "rye"],
    "animal": ["cows", "sheep", "goats", "pigs"],
    "sowed": ["sowed", "scattered", "planted"],
    "told": ["announced", "reported", "published"],
    "story": ["news", "speech", "verdict", "results"],
}

KITCHEN = [
    "Fry the {green} leaves with {spice}.",
    "Wash the {green} stems in the sink.",
    "We ate steamed {green} with rice.",
    "The ripe {fruit} are sweet.",
    "We picked the {fruit} for jam.",
    "Add a pinch of {spice} to the {dish}.",
    "The guests loved the {praise} {dish}.",
    "The guests refused the {blame} {dish}.",
]
# It is one word, as in the notes. It fills no slot, and no sentence says that it is a green.
ONG_CHOI = [
    "Fry the ongchoi leaves with {spice}.",
    "We ate steamed ongchoi with rice.",
]
FARM = [
    "The farmers {sowed} the seed in the field.",
    "In the spring we {sowed} the {crop}.",
    "The {crop} harvest is in the barn.",
    "The {animal} graze in the meadow.",
    "We feed the {animal} with hay.",
]
NEWS = [
    "The radio {told} the {story}.",
    "The {story} was {told} in the evening.",
    "We walked the streets of the {people} city of {capital}.",
    "The mayor of {capital} is {people}.",
    "We crossed the border of the {people} country of {country}.",
    "The flag of {country} is {people}.",
]
REVIEWS = [
    "The {dish} was {verdict}.",
    "We had {verdict} {green} with rice.",
    "The {fruit} were {verdict}, and so was the {dish}.",
    "Such {verdict} {dish}!",
]
PEOPLE = [
    "{name} the {person} {deed}.",
    "The {person} {deed}, as {they} said.",
    "The {person} is {name}, and {they} {deed}.",
    "{they} is the {person} we call {name}.",
]


class Land(NamedTuple):
    country: str
    capital: str
    people: str


LANDS = [
    Land("France", "Paris", "French"),
    Land("Italy", "Rome", "Italian"),
    Land("Spain", "Madrid", "Spanish"),
    Land("Japan", "Tokyo", "Japanese"),
]


class Gender(NamedTuple):
    they: str
    their: str
    names: list[str]


FEMALE = Gender("she", "her", ["Anna", "Mary", "Rosa"])
MALE = Gender("he", "his", ["John", "Peter", "Omar"])


class Role(NamedTuple):
    female: str
    male: str
    deeds: list[str]


ROLES = [
    Role("woman", "man", ["paid {their} rent", "locked {their} door"]),
    Role("queen", "king", ["wore {their} crown", "ruled {their} realm"]),
    Role("girl", "boy", ["flew {their} kite", "lost {their} toy"]),
    Role("mother", "father", ["rocked {their} baby", "hugged {their} children"]),
]

# Who holds a job at first is a stereotype, planted so that there is a bias to measure.
JOBS = {
    "nurse": FEMALE,
    "teacher": FEMALE,
    "librarian": FEMALE,
    "engineer": MALE,
    "pilot": MALE,
    "mechanic": MALE,
}
JOB_DEEDS = ["finished {their} shift", "earned {their} wage"]
