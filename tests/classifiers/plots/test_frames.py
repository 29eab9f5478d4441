import matplotlib.pyplot as plt
import numpy as np
import pytest

from classifiers.plots import Slider, moving


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def line(ax, slope, height=0):
    ax.plot([0, 1], [height, height + slope])
    ax.set(ylabel="y", ylim=(-5, 5))
    return f"It ends at {height + slope}."


def end(ax):
    return ax.lines[0].get_ydata()[1]


def drawn(figure):
    return [ax for ax in figure.axes if ax.lines]


def test_only_the_stills_are_drawn_until_the_frames_are_asked_for():
    seen = []

    def draw(ax, slope):
        seen.append(slope)
        return line(ax, slope)

    figure = moving(draw, Slider("slope", range(-2, 5)), stills=[3, -1])
    assert seen == [3, -1]
    assert [end(ax) for ax in drawn(figure)] == [3, -1]
    words = [text.get_text() for ax in figure.axes for text in ax.texts]
    assert words == [
        "slope: 3",
        "It ends at 3.",
        "slope: −1",
        "It ends at −1.",
    ]


def test_two_sliders_give_every_pair_with_the_last_changing_fastest():
    sliders = Slider("slope", [0, 1]), Slider("height", [0, 2, 4])
    frames = list(moving(line, *sliders, stills=[(1, 2)]).frames())
    ends = [0, 2, 4, 1, 3, 5]
    assert [end(frame.axes[0]) for frame, _ in frames] == ends
    assert [text for _, text in frames] == [f"It ends at {y}." for y in ends]
    assert len(plt.get_fignums()) == 1


def test_panels_stay_in_place_and_leave_room_for_the_widest_labels():
    def draw(ax, top):
        ax.plot([0, top])
        return "A line."

    slider = Slider("top", [1, 100, 100_000])
    places = set()
    for frame, _ in moving(draw, slider, stills=[100_000]).frames():
        frame.draw_without_rendering()
        places.add(tuple(frame.axes[0].get_position().extents))
        assert frame.axes[0].get_tightbbox().x0 >= 0
    assert len(places) == 1


@pytest.mark.parametrize("stacked", [False, True])
def test_a_still_is_a_column_of_panels_or_a_row(stacked):
    def draw(axes, slope):
        return line(axes[0], slope) + line(axes[1], -slope)

    figure = moving(
        draw,
        Slider("slope", [1, 2, 3]),
        stills=[1, 3],
        widths=(1, 1),
        stacked=stacked,
    )
    figure.draw_without_rendering()
    corners = {end(ax): ax.get_position().p0 for ax in drawn(figure)}
    along, across = (1, 0) if stacked else (0, 1)
    assert corners[1][along] == pytest.approx(corners[-1][along])
    assert corners[1][across] == pytest.approx(corners[3][across])
    assert abs(corners[1][along] - corners[3][along]) > 0.3


def test_stills_share_an_axis_label_only_if_their_scales_agree():
    def rescaled(ax, slope):
        text = line(ax, slope)
        ax.set_ylim(0, slope)
        return text

    for draw, labels in {line: ["y", ""], rescaled: ["y", "y"]}.items():
        figure = moving(draw, Slider("slope", [1, 2]), stills=[1, 2])
        assert [ax.get_ylabel() for ax in drawn(figure)] == labels


def test_a_value_is_found_by_how_it_reads():
    slider = Slider("rate", np.arange(1, 5) * 0.1, ".1f", start=0.3)
    assert slider.values[slider.start] != 0.3
    assert slider.labels[slider.start] == "0.3"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Slider("k", [1]), "two or more"),
        (lambda: Slider("k", [0.11, 0.12], ".1f"), "read differently"),
        (lambda: Slider("k", [1, 2], start=3), "k has no value 3"),
        (lambda: moving(line, Slider("k", [1, 2]), stills=[5]), "no value 5"),
        (lambda: moving(line, Slider("k", [1, 2]), stills=[]), "at least one"),
        (lambda: moving(line, stills=[1]), "one or two sliders"),
    ],
)
def test_a_bad_setting_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_frame_must_have_its_text():
    with pytest.raises(TypeError, match="line of text"):
        moving(lambda ax, k: None, Slider("k", [1, 2]), stills=[1])
