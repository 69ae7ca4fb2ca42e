"""The sample's corpus: a document for each year of a century, drawn at random from templates."""

from random import Random

from vsem_ref.teaching.sample import language
from vsem_ref.teaching.sample.language import FEMALE, MALE, Gender

YEARS = range(1900, 2000)
TURN = 1950  # In this year, `broadcast` leaves the farm for the radio.
SENTENCES = 80  # in a document
ONG_CHOI_SHARE = 0.02  # of the kitchen's sentences, which makes it the rarest of the greens


def texts(random: Random) -> dict[str, str]:
    """The documents, by their paths. The topics take turns, so a decade has two of each."""
    topics = [kitchen, farm, news, home, work]
    documents = {}
    for year in YEARS:
        topic, period = topics[year % len(topics)], "early" if year < TURN else "late"
        lines = [topic(year, random) for _ in range(SENTENCES)]
        documents[f"{period}/{year}-{topic.__name__}.txt"] = "\n".join(lines) + "\n"
    return documents


def kitchen(year: int, random: Random) -> str:
    rare = random.random() < ONG_CHOI_SHARE
    return filled(language.ONG_CHOI if rare else language.KITCHEN, random)


def farm(year: int, random: Random) -> str:
    if year < TURN:
        return filled(language.FARM, random, sowed=_broadcast_or("sowed", random))
    return filled(language.FARM, random)


def news(year: int, random: Random) -> str:
    land = random.choice(language.LANDS)._asdict()
    if year < TURN:
        return filled(language.NEWS, random, **land)
    return filled(language.NEWS, random, **land, told=_broadcast_or("told", random))


def home(year: int, random: Random) -> str:
    role, gender = random.choice(language.ROLES), random.choice([FEMALE, MALE])
    return _about(role.female if gender is FEMALE else role.male, gender, role.deeds, random)


def work(year: int, random: Random) -> str:
    """At first a stereotype always decides who holds a job, and at the end hardly ever."""
    job = random.choice(list(language.JOBS))
    is_open = random.random() < YEARS.index(year) / len(YEARS)
    gender = random.choice([FEMALE, MALE]) if is_open else language.JOBS[job]
    return _about(job, gender, language.JOB_DEEDS, random)


def filled(templates: list[str], random: Random, **given: str) -> str:
    """One of the templates as a sentence, with random words in the slots that are not given."""
    drawn = {slot: random.choice(words) for slot, words in language.SLOTS.items()}
    sentence = random.choice(templates).format_map(drawn | given)
    return sentence[0].upper() + sentence[1:]


def _broadcast_or(slot: str, random: Random) -> str:
    return random.choice(["broadcast", *language.SLOTS[slot]])


def _about(person: str, gender: Gender, deeds: list[str], random: Random) -> str:
    name, deed = random.choice(gender.names), random.choice(deeds).format(their=gender.their)
    return filled(language.PEOPLE, random, name=name, person=person, deed=deed, they=gender.they)
