"""Parts of a story, slides, subtitles, and the sound of an MP4."""

import re
import shutil
import sys
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

import av
import numpy as np
import pytest
from pypdf import PdfReader

from engine.analysis.work import Scene, Work
from engine.files.saved.archive import save_work
from engine.files.saved.links import linked
from engine.progress import unwatched
from engine.source import Source
from tests.recordings import click_track, clicks_in, onsets
from ui.export import recording
from ui.export.recording import read_recording

SMALL = ("--size", "320x200")
HOLDS = (0.73, 1.01, 0.58, 0.87)
CUTS = np.cumsum(HOLDS)[:-1]


@pytest.fixture(scope="module")
def look():
    return Source(example="first-look").open().results


@pytest.fixture
def export(qapp, qtbot, run, look):
    """Gives the message of a refusal. By default the story is four title cards, with a cut between each two."""
    cards = [
        Scene("WX"[at % 2] * (2 + 3 * at), look.settings, is_title=True, move=0, hold=HOLDS[at]) for at in range(4)
    ]

    def export(*words, scenes=cards):
        save_work(Path("talk.cutline"), Work(look, tuple(scenes)))
        return run("export", "talk.cutline", *words)

    return export


def watched(video):
    """The times of a video's cuts, and of the end of its last frame."""
    with av.open(str(video)) as file:
        frames = [(each.time, each.to_ndarray(format="gray").astype(int)) for each in file.decode(video=0)]
        end = float(len(frames) / file.streams.video[0].base_rate)
    return [time for (_, before), (time, now) in pairwise(frames) if np.abs(now - before).max() > 100], end


@pytest.mark.parametrize(
    ("fps", "rate", "scenes", "cuts"),
    [("25", 25, "1-4", 3), ("29.97", Fraction(30_000, 1001), "1-4", 3), ("29.97", Fraction(30_000, 1001), "3-4", 1)],
)
def test_a_click_at_each_cut_sounds_within_the_frame_before_it(export, tmp_path, fps, rate, scenes, cuts):
    click_track(tmp_path / "voice.wav", 3, CUTS)
    assert export("--voice", "voice.wav", "--fps", fps, "--scene", scenes, *SMALL, "--to", "a.mp4") == ""
    seen, heard = watched("a.mp4")[0], [time for time in clicks_in("a.mp4") if time > 0.1]
    assert len(seen) == len(heard) == cuts
    assert all(-0.001 < cut - click < 1 / rate for cut, click in zip(seen, heard, strict=True))
    skipped = np.ceil([0, *CUTS][int(scenes[0]) - 1] * float(rate)) / float(rate)
    assert heard == pytest.approx(CUTS[-cuts:] - skipped, abs=0.001)
    with av.open("a.mp4") as video:
        assert video.streams.video[0].base_rate == rate


def test_the_last_scene_stays_for_a_longer_recording_and_the_clips_of_scenes_add_up(export, tmp_path):
    click_track(tmp_path / "voice.wav", 4.5, [0.3, 1.2, 2, 4.4])
    assert export("--voice", "voice.wav", "--each-scene", *SMALL, "--to", "a.mp4") == ""
    clips = sorted(tmp_path.glob("*.mp4"))
    assert [clip.name for clip in clips] == ["a-01.mp4", "a-02.mp4", "a-03.mp4", "a-04.mp4"]
    cuts, lengths = zip(*map(watched, clips), strict=True)
    assert (cuts, sum(lengths)) == (([],) * 4, pytest.approx(4.52))
    heard = [start + clicks_in(clip)[0] for start, clip in zip(np.cumsum([0, *lengths]), clips, strict=False)]
    assert heard == pytest.approx([0.3, 1.2, 2, 4.4], abs=0.001)


def test_a_clip_of_one_scene_has_the_frames_of_its_move_in_the_whole(export, look, tmp_path):
    scenes = [Scene("", look.moved(cutoff), show=("dots",), move=0.5, hold=0.25) for cutoff in (0.7, 0.2, 0.5)]
    for name, words in (("whole", ()), ("one", ("--scene", "2"))):
        assert export(*words, *SMALL, "--fps", "8", "--to", name, scenes=scenes) == ""
    whole, one = ([each.read_bytes() for each in sorted((tmp_path / name).iterdir())] for name in ("whole", "one"))
    assert (one, len(set(one))) == (whole[6:12], 5)


def test_a_dot_stands_for_as_many_cases_on_every_slide(qapp, qtbot, run, table):
    random = np.random.default_rng(3)
    risk = 1 / (1 + np.exp(-random.normal(-2, 1.5, 1200)))
    rows = "".join(f"{score:.3f},{int(random.random() < score)}\n" for score in risk)
    own = Source(table(f"score,label\n{rows}"), chosen={"miss_cost": 20, "false_alarm_cost": 10}).open().results
    scenes = (Scene("", own.settings, caption="Look", show=("dots", panel)) for panel in ("tiles", "cost"))
    save_work(Path("talk.cutline"), Work(own, tuple(scenes)))
    assert run("export", "talk.cutline", "--slides", "--to", "deck.pdf") == ""
    first, second = (re.findall(r"1\sdot\s=\s(\d+)", page.extract_text()) for page in PdfReader("deck.pdf").pages)
    assert first == second != []


def test_slides_have_a_page_of_text_for_each_scene(export, look):
    scenes = [
        Scene("Our <talk>", look.settings, is_title=True),
        Scene("", look.settings, caption="We catch {tp}", narration="Only said", show=("tiles",)),
        Scene("", look.moved(0.1), caption="Now {tp}", show=("cost",)),
    ]
    assert export("--slides", "--to", "deck.pdf", scenes=scenes) == ""
    deck = PdfReader("deck.pdf")
    first, second, third = ("".join(page.extract_text().split()) for page in deck.pages)
    assert (first, "Wecatch131" in second, "Onlysaid" in second, "Now159" in third) == ("Our<talk>", True, False, True)
    assert (deck.metadata.title, deck.pages[0].mediabox[2:], len(deck.pages[2].images)) == ("Our <talk>", [960, 540], 0)
    assert export("--slides", "--scene", "2-3", "--size", "9:16", "--to", "deck.pdf", scenes=scenes) == ""
    assert [page.mediabox[2:] for page in PdfReader("deck.pdf").pages] == [[540, 960]] * 2


def test_narration_takes_the_place_of_the_caption_in_subtitles_of_readable_length(export, look):
    said = "We catch **{tp}** of them, and that is far more than we could have hoped for at 0.5 or so. Good."
    scenes = [
        Scene("", look.settings, caption="Left out", move=0, hold=7),
        Scene("", look.settings, caption="Only shown", narration=said, move=1, hold=8),
        Scene("", look.settings, caption="Its caption", move=0, hold=2),
    ]
    assert export("--scene", "2-3", "--to", "a.srt", scenes=scenes) == ""
    cues = [cue.splitlines() for cue in Path("a.srt").read_text("utf-8").split("\n\n")]
    lines = [line for cue in cues[:-1] for line in cue[2:]]
    assert " ".join(lines) == said.replace("**{tp}**", "131")
    assert (max(map(len, lines)) <= 42, max(map(len, cues)), lines[-1]) == (True, 4, "Good.")
    assert (cues[0][1][:12], cues[-1][1:]) == ("00:00:00,000", ["00:00:09,000 --> 00:00:11,000", "Its caption"])
    assert all(first[1][-12:] == second[1][:12] for first, second in pairwise(cues))


@pytest.mark.parametrize(
    ("name", "codec", "rate", "layout"),
    [
        ("a.wav", "pcm_s24le", 96_000, "5.1"),
        ("é: 1%d.mp3", "mp3", 44_100, "stereo"),
        ("a.m4a", "aac", 44_100, "mono"),
        ("a.flac", "flac", 16_000, "mono"),
        ("a.opus", "libopus", 48_000, "stereo"),
    ],
)
def test_each_kind_of_recording_keeps_its_times(tmp_path, name, codec, rate, layout):
    path = click_track(tmp_path / f"made{Path(name).suffix}", 1, [0.2, 0.8], codec, rate, layout).rename(
        tmp_path / name
    )
    read = read_recording(path, unwatched)
    assert onsets(read.samples[:, 0]) == pytest.approx([0.2, 0.8], abs=0.002)
    assert onsets(read.peaks, recording.PEAKS_A_SECOND) == pytest.approx([0.2, 0.8], abs=0.006)


def test_saved_work_finds_its_recording_after_a_move_and_names_one_that_is_missing(export, run, tmp_path):
    (tmp_path / "old" / "takes").mkdir(parents=True)
    click_track(tmp_path / "old" / "takes" / "voice.wav", 1, [0.5])
    assert export("--voice", "old/takes/voice.wav", "--to", "old/told.cutline") == ""
    shutil.move("old", "new")
    clip = ("export", "new/told.cutline", "--scene", "1", *SMALL, "--to", "a.mp4")
    assert (run(*clip), clicks_in("a.mp4")) == ("", pytest.approx([0.5], abs=0.001))
    shutil.rmtree("new/takes")
    assert 'voice.wav" is missing' in run(*clip)
    assert clicks_in("a.mp4")
    assert (run(*clip, "--no-voice"), clicks_in("a.mp4")) == ("", None)


@pytest.mark.parametrize("link", ["/elsewhere/voice.wav", r"C:\takes\voice.wav"])
def test_a_link_from_a_root_is_looked_for_only_beside_the_work(tmp_path, link):
    assert linked(link, tmp_path / "talk.cutline") == tmp_path / "voice.wav"


@pytest.mark.parametrize(
    ("words", "problem"),
    [
        ("--voice gone.wav --to a.mp4", '"gone.wav" is missing'),
        ("--voice gone.wav --to a.cutline", '"gone.wav" is missing'),
        ("--voice notes.wav --to a.mp4", '"notes.wav" is damaged, or holds no sound'),
        ("--voice empty.mp3 --to a.mp4", '"empty.mp3" is damaged, or holds no sound'),
        ("--voice list.txt --to a.mp4", '"list.txt" is damaged, or holds no sound'),
        ("--voice a.mp4 --to a.mp4", "never overwritten"),
        ("--voice voice.wav --seconds 9 --to a.mp4", "out of step"),
        ("--voice voice.wav --to a.gif", "goes with a story's MP4"),
        ("--scene 3-5 --to a.mp4", "no scene 5: this has 4"),
        ("--scene 3-2 --to a.mp4", '"3-2" is neither'),
        ("--scene 2-3 --to a.png", "shows one scene"),
        ("--slides --to a.png", "Slides are a PDF"),
        ("--each-scene --to a.srt", "Only clips and pictures"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(export, tmp_path, words, problem):
    click_track(tmp_path / "voice.wav", 0.1)
    earlier = click_track(tmp_path / "a.mp4", 0.1, codec="aac").read_bytes()
    for name, text in {
        "notes.wav": "Not sound",
        "empty.mp3": "",
        "list.txt": "ffconcat version 1.0\nfile voice.wav",
    }.items():
        (tmp_path / name).write_text(text)
    assert problem in export(*words.split())
    assert [each.read_bytes() for each in tmp_path.glob("a[.-]*")] == [earlier]


def test_too_long_a_recording_and_a_missing_extra_are_refused(export, tmp_path, monkeypatch):
    click_track(tmp_path / "voice.flac", 61, codec="flac", rate=8000)
    monkeypatch.setattr(recording, "LONGEST_MINUTES", 1)
    assert "voice.flac is longer than 1 minutes" in export("--voice", "voice.flac", "--to", "a.mp4")
    monkeypatch.setitem(sys.modules, "av", None)
    assert 'Add the "video" extra' in export("--voice", "voice.flac", "--to", "a.mp4")
