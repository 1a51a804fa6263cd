"""Giving costs, a share or a goal in the window, and reading the segments' picture."""

from engine.source import Source


def test_a_clicked_goal_leads_the_headline_until_a_policy_is_clicked(launch):
    app = launch(view="policies.goals")
    app.click_row("Guaranteed recall ≥ 80%")
    assert app.headline.startswith("Your goal: recall ≥ 80%. At 0.1")
    assert "95% sure" in app.sentence
    app.type("cutoff", "0.5")
    assert app.headline.endswith("That falls short of the goal.")
    app.click("Back to the policies")
    app.click_row("Cheapest")
    assert app.headline.startswith("At 0.19 you flag 1,420 customers")


def test_typing_the_default_counts_as_giving_it(launch):
    app = launch(Source(example="search", chosen={"view": "policies.costs"}))
    assert "That raises 12 false alarms." in app.headline
    app.type("miss_cost", "1")
    app.type("false_alarm_cost", "1")
    assert f"That costs {45 - 14 + 12}." in app.headline


def test_one_click_goes_to_the_cutoff_that_is_cheapest_at_the_success_rate(launch):
    app = launch(view="policies.compare", cutoff=0.19, false_alarm_cost=0, action_cost=15, success_share=0.8)
    app.click("Use 0.33")
    assert app.cutoff == 0.33 and f"That costs ${(734 - 255 * 4 // 5) * 60 + 484 * 15:,}." in app.headline


def test_the_segments_picture_follows_the_cutoff_and_marks_the_weak_one_in_red(launch):
    app = launch(Source(example="lending", chosen={"view": "segments"}))
    app.type("cutoff", "0.1682")
    assert app.table[3] == ["Self-employed", "weak", "413", "0.59", "41.6%", "1.81×", "50.7%", "39.7%"]
    table = app.named("segment")
    picture, left = table.viewport().grab().toImage(), table.columnViewportPosition(3)

    def has_red_dot(row):
        y = table.rowViewportPosition(row) + table.rowHeight(row) // 2
        colours = (picture.pixelColor(x, y) for x in range(left, left + table.columnWidth(3) // 2 + 10))
        return app.store.theme.colour("bad").name() in {colour.name() for colour in colours}

    assert [has_red_dot(row) for row in range(5)] == [False, False, False, True, False]
