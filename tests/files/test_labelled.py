"""Labelled text, as people, spreadsheets, pandas and R save it."""

import csv
import io

import pytest

from vsem_ref.files.labelled import read_labelled

EXAMPLES = [("pos" if i % 3 else "neg", f"text number {i}") for i in range(24)]


def table(header, row):
    rows = (
        row.format(y=y, x=x, i=i, j=i + 1, half=["train", "test"][i % 2], fine=i / 7)
        for i, (y, x) in enumerate(EXAMPLES)
    )
    return "\n".join([header, *rows])


@pytest.mark.parametrize(
    "text",
    [
        table("", "{y}\t{x}"),
        table("", "{x},{y}"),
        table("", "{i}_1\t{y}\t{x}"),
        table("", "{j};{x};{y};en"),
        table("split,label,text", "{half},{y},{x}"),
        table("split,mood,words", "{half},{y},{x}"),
        table("label,verified,title,text", "{y},{half},a title that is much longer {i},{x}"),
        table("id,airline_sentiment,airline,tweet", "{i},{y},{half},{x}"),
        table("What did you think?,Sentiment", "{x},{y}"),
        table("Was denken Sie?;Stimmung", "{x};{y}"),
        table("Exported,2020-01-01\nLABEL,TEXT", "{y},{x}"),
        table("sep=;\nlabel;text", "{y};{x}"),
        table('"Reviews, all"\nInhalt,Kategorie', "{x},{y}"),
        table(",0,1", "{i},{y},{x}"),
        table("", '"{i}"\t"{y}"\t"{x}"'),
        table(",mood,words", "7,{y},{x}"),
        table("0,1", "{y},{x}"),
        table('"text"\t"label"', '"{j}"\t"{x}"\t"{y}"'),
        table('"words" "mood"', '"{j}" "{x}" "{y}"'),
    ],
)
def test_layouts(saved, text):
    assert read_labelled(saved(text)).examples == EXAMPLES


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize(
    "tail", [" | CNN", " &amp; more", ', "so"; | \t.', "\n\nagain,\nand again", "质量太差"]
)
def test_whatever_the_csv_module_writes(saved, separator, tail):
    examples = [(label, text + tail) for label, text in EXAMPLES]
    csv.writer(file := io.StringIO(), delimiter=separator).writerows([("label", "text"), *examples])
    assert read_labelled(saved(file.getvalue())) == (examples, 0, "label", "text")


def test_quotes_in_a_file_with_tabs_and_no_quoting(saved):
    for last in 'a 5" screen', 'it ends in one"':
        examples = [("neg", '" it starts with one'), *EXAMPLES, ("pos", last)]
        assert read_labelled(saved("\n".join(map("\t".join, examples)))).examples == examples


def test_tabs_with_every_cell_in_quotes_and_commas_in_most(saved):
    examples = [EXAMPLES[0], *((label, text + ", too") for label, text in EXAMPLES)]
    rows = (f'"{label}"\t"{text}"' for label, text in examples)
    assert read_labelled(saved("\n".join(rows))).examples == examples


def test_quotes_as_r_escapes_them(saved):
    text = table('"text" "label"\n"0" "a \\"b\\" c" "neg"', '"{j}" "{x}" "{y}"')
    assert read_labelled(saved(text)).examples == [("neg", 'a "b" c'), *EXAMPLES]


def test_missing_labels_and_whole_numbers(saved):
    data = read_labelled(saved("text,label\na,1.0\nb,NA\nc,\nd,1\ne,None\n"))
    assert ([label for label, _ in data.examples], data.missing) == (
        ["1", None, None, "1", "none"],
        2,
    )


def test_ratings_count_by_their_sign(saved):
    text = "".join(f"{i}\t{rating}\tsome words\n" for i, rating in enumerate([-2, 0, 0.5, 3, 3]))
    labels = [label for label, _ in read_labelled(saved(text)).examples]
    assert labels == ["negative", None, "positive", "positive", "positive"]


@pytest.mark.parametrize(
    ("text", "option", "chosen"),
    [
        (table("", "{half},{y},{x}"), "label", {"label_column": "2"}),
        (table("source,mood,text", "{half},{y},{x}"), "label", {"label_column": "Mood"}),
        (table("rating,mood,text", "{fine},{y},{x}"), "label", {"label_column": "mood"}),
        (table("", "{y},the title {i},{x}"), "text", {"text_column": "3"}),
        (table("y,pro,con", "{y},the title {i},{x}"), "text", {"text_column": "con"}),
    ],
)
def test_where_two_columns_fit_the_user_chooses(saved, text, option, chosen):
    with pytest.raises(ValueError, match=f"more than one column.*--{option}-column"):
        read_labelled(saved(text))
    assert read_labelled("set.txt", **chosen).examples == EXAMPLES


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (table('label,text\npos,"never closed', "{y},{x}"), "line 2.*quote"),
        (table('label,text\npos,"opened', "{y},{x}") + '"', "line 2.*quote"),
        (table("text,label", "{x},{y}") + '\n"a,pos\nb",neg', "line 26.*quote"),
        (table("label,text\npos,one, two", "{y},{x}"), "line 2.*2 cells"),
        (table("", "{y}\t{x}") + "\nno label", "line 26"),
        (table("", "{y} {x}"), "expected a label and a text"),
        (table("", '{{"label": "{y}", "text": "{x}"}}'), "this is JSON"),
        (table("label,text", "{fine},{x}"), "only once"),
    ],
)
def test_flaws_are_named(saved, text, said):
    with pytest.raises(ValueError, match=f"set.txt.*{said}"):
        read_labelled(saved(text))


def test_two_separators_that_fit_are_refused(saved):
    with pytest.raises(ValueError, match="separated by ',' or by ';'"):
        read_labelled(saved(table("", "{y},{x};{half}")))


def test_a_label_is_one_class_however_its_accents_are_stored(saved):
    text = "label,text\n\u00e9t\u00e9,so hot\ne\u0301te\u0301,so dry\nhiver,so cold\n"
    assert [label for label, _ in read_labelled(saved(text)).examples] == ["été", "été", "hiver"]
