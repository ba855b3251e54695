import subdivision_core as sub
from subdivision_core.testing import board_from_diagram, check_variant


def test_the_variant_keeps_the_engines_promises():
    check_variant("harbour:harbour")


def test_only_homes_beside_a_lake_have_a_view():
    rules = sub.Registry.default().rules("harbour:harbour")
    board = board_from_diagram("residential lake . . residential", rules)
    sheet = rules.score(sub.Context.solo(board))
    assert sheet["views"] == 2
    assert sheet.explain("views")[0].parcels == ("A1", "A2")
