"""What a catalogue can and cannot do to a text."""

import threading

import pytest

from engine.text.catalogue import Speech, in_english, translated, translated_noun, use
from engine.text.clinical import TERMS
from engine.text.markup import plain
from engine.text.po import Entry, as_po
from engine.text.sentences import Text, tr, tr_as, tr_n


def po(*entries, code="de"):
    def forms(text):
        return text if isinstance(text, tuple) else (text,)

    return as_po((Entry(forms(a), "".join(context), forms(b)) for a, b, *context in entries), code).decode()


@pytest.mark.parametrize(
    ("usual", "clinical"),
    [
        ("Recall and a precision of {precision}", "Sensitivity and a PPV of {precision}"),
        ("Cutoffs follow the base rate.", "Thresholds follow the prevalence."),
        ("Precision-recall curve", "PPV-sensitivity curve"),
        ("<strong>cutoff</strong> {cheapest.cutoff}", "<strong>threshold</strong> {cheapest.cutoff}"),
        *((same, same) for same in ("--required-recall", "precision-and-recall", "{ recall = 0.75 }", "`cutoff`")),
    ],
)
def test_clinical_words(usual, clinical):
    use(Speech(is_clinical=True))
    assert translated(usual) == clinical


def test_clinical_words_leave_a_users_text_alone():
    use(Speech(is_clinical=True))
    assert tr("The cutoff of {name}", name="Recall cutoff") == "The threshold of Recall cutoff"


def test_a_language_has_its_own_clinical_words(speak):
    terms = (TERMS, "der Recall = die Sensitivität\nRecall = Sensitivität")
    texts = (
        ("The recall", "Der Recall"),
        ("Its recall", "Sein Recall"),
        ("Its recall", "Seine Sensitivität", "clinical"),
    )
    assert not speak(po(terms, *texts), is_clinical=True)
    shown = [tr("The recall"), tr("Its recall"), tr("No recall")]
    assert shown == ["Die Sensitivität", "Seine Sensitivität", "No sensitivity"]


def test_plurals_follow_the_language(speak):
    rows = ("{count} row", "{count} rows")
    speak(po((rows, ("{count} wiersz", "{count} wiersze", "{count} wierszy")), code="pl"), "pl")
    assert [tr_n(*rows, count) for count in (1, 22, 5)] == ["1 wiersz", "22 wiersze", "5 wierszy"]
    speak(
        f'msgid "{rows[0]}"\nmsgid_plural "{rows[1]}"\nmsgstr[0] "{{count}} ligne"\nmsgstr[1] "{{count}} lignes"', "fr"
    )
    assert (tr_n(*rows, 0), tr_n("one", "none or many", 0)) == ("0 ligne", "none or many")


def test_a_built_in_noun_is_inflected_and_a_users_needs_no_inflection(speak):
    sentence = ("Flag every {case}.", "Markieren Sie {case:every}. || Markieren Sie alle ({case}).")
    assert not speak(po(sentence, ("customer", "Kunde | every=jeden Kunden", "word for case")))
    assert tr(sentence[0], case=translated_noun("word for case", "customer")) == "Markieren Sie jeden Kunden."
    assert tr(sentence[0], case="Patientin") == "Markieren Sie alle (Patientin)."


@pytest.mark.parametrize(
    "broken",
    [
        "Hallo",
        "Hallo {nom}",
        "Hallo {name} {name.__class__}",
        "Hallo {name!r}",
        "Hallo {name:dat}",
        "Hallo {name} {",
        "Hallo {name} || ",
        "<b>Hallo</b> {name}",
        "<strong>Hallo {name}",
        "&lt;b&gt; {name}",
        "%(prog)s {name}",
        "\ufdd0Hallo\ufdef {name}",
    ],
)
def test_a_broken_entry_is_named_and_stays_english(speak, broken):
    english = "<strong>Hello</strong> {name}"
    [fault] = speak(po((english, broken), ("Yes", "Ja")))
    assert fault.startswith(f'de.po, "{english}"')
    assert (plain(tr(english, name="A")), tr("Yes")) == ("Hello A", "Ja")


def test_a_lost_quotation_mark_costs_only_its_entry(speak):
    [fault] = speak('msgid "Yes"\nmsgstr "Ja"\n\nmsgid "No"\nmsgstr "Nein\n\n#, fuzzy\nmsgid "Hm"\nmsgstr "Tja"\n')
    assert "line 4" in fault
    assert [tr("Yes"), tr("No"), tr("Hm")] == ["Ja", "No", "Hm"]


@pytest.mark.parametrize("rule", ["__import__('os')", "n/0", "n+5"])
def test_a_rule_for_plurals_is_never_code(speak, rule):
    [fault] = speak(f'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural={rule};\\n"\n')
    assert fault.startswith("de.po cannot be read")


def test_english_for_a_stored_file_does_not_reach_another_thread(speak):
    speak(po(("Yes", "Ja")))
    seen = []
    with in_english():
        thread = threading.Thread(target=lambda: seen.append(str(Text("Yes"))))
        thread.start()
        thread.join()
        assert (tr("Yes"), seen) == ("Yes", ["Ja"])


def test_one_english_label_can_have_two_meanings(speak):
    assert not speak(po(("Open", "Offen"), ("Open", "Öffnen", "button")))
    assert (tr("Open"), tr_as("button", "Open"), tr_as("door", "Open")) == ("Offen", "Öffnen", "Open")


def test_a_noun_keeps_its_forms_through_the_choice_of_its_number(speak):
    assert not speak(
        po(("cases", "Fälle | dat=Fällen", "word for cases"), ("of {cases}", "von {cases:dat} || {cases}"))
    )
    noun = tr_n("{case}", "{cases}", 2, case="Fall", cases=translated_noun("word for cases", "cases"))
    assert tr("of {cases}", cases=noun) == "von Fällen"
