import pytest
from helpers import BASE_ONLY, rectangle, variant

import subdivision_core as sub
from subdivision_core.testing import board_from_diagram

RING = sub.BoardLayout(
    id="test:ring",
    diagram="""
           star-1  tree+2
       cross-1   .     tree+3
           star0   circle-12
       highway: rim
    """,
)


def layout(diagram):
    return sub.BoardLayout(id="test:board", diagram=diagram)


def test_holes_take_no_number_and_lines_cross_them():
    assert RING.parcels == ("A1", "A2", "B1", "B2", "C1", "C2")
    assert (RING.neighbours("B1"), RING.line("B1", "E"), RING.distance("B1", "B2")) == (
        ("A1", "C1"),
        ("B2",),
        2,
    )
    assert [RING.points(parcel) for parcel in ("B2", "C1", "C2")] == [3, 0, -12]


def test_the_rim_leaves_out_the_edges_round_a_hole():
    assert (len(RING.highway), "B1:E" in RING.highway, "B1:W" in RING.highway) == (18, False, True)


def test_row_aa_follows_z():
    assert layout(rectangle(28, 2)).parcels[-6:] == ("Z1", "Z2", "AA1", "AA2", "AB1", "AB2")


def test_spacing_case_dashes_comments_and_edge_names_do_not_matter():
    clean = layout("star-1 cross-2\n   tree+2\nhighway: A1:E B1:SW")
    typed = layout(
        "# mine\r\nStar \u22121  CROSS - 2\r\n\r\n\ttree+2\r\nHighway : a2 : w,\r\n b1:sw"
    )
    assert (typed, hash(typed)) == (clean, hash(clean))
    assert layout("star-1\nhighway: none").highway == ()
    assert layout("star-1\nhighway rim") == layout("star-1\nhighway = rim")
    assert layout("\tstar-1 star-1\n\t\t  star-1\nhighway: rim") == layout(
        "star-1 star-1\n   star-1\nhighway: rim"
    )


@pytest.mark.parametrize(
    ("diagram", "line", "column", "words"),
    [
        ("\nstar-1 star2\nhighway: rim", 1, 8, "signed points"),
        ("star-1\n  star\nhighway: rim", 2, 3, "cannot read 'star'"),
        ("star-1 star-1\nstar-1\nhighway: rim", 2, 1, "staggered"),
        ("star-1 star-1        star-1\nhighway: rim", 1, 22, "looks like a hole"),
        ("star-1 star-1\n           star-1\nhighway: rim", 2, 12, "half a parcel"),
        ("star-1\nhighway: A1:E A2:E", 2, 15, "no edge 'A2:E'"),
        ("star-1", 2, 1, "highway: rim"),
        (". .\nhighway: rim", 1, 1, "no parcels"),
    ],
)
def test_a_mistake_is_reported_with_its_line_and_column(diagram, line, column, words):
    with pytest.raises(
        sub.InvalidContent, match=f"'test:board', line {line}, column {column}: .*{words}"
    ) as caught:
        layout(diagram)
    assert (caught.value.line, caught.value.column) == (line, column)


def test_a_symbol_that_is_not_on_the_die():
    typo = layout("star-1 sqaure-1\nhighway: rim")
    with pytest.raises(sub.PluginError, match=r"line 1, column 8.*did you mean 'square'"):
        BASE_ONLY.extended(typo).rules(variant(boards=typo))


def test_the_board_answers_questions():
    board = board_from_diagram("""
          civ  res  .    park
        lake sch2 lux  .    .
      .    park park
      sidewalks: A1:E A1:SE A4:E
    """)
    assert board.neighbours("D4") == ("C3", "C4", "D3", "D5", "E3", "E4")
    assert (board.line("D4", "NW"), board.distance("A1", "G4"), len(board.within("D4", 2))) == (
        ("C3", "B2", "A1"),
        6,
        18,
    )
    assert board.groups(board.parcels("park")) == (("A4",), ("C2", "C3"))
    assert (board.zones, board.height("B2"), board.height("D4")) == (("A1", "A2", "B3"), 2, 0)
    assert (board.borders("D5:W"), board.canonical_edge("D5:W")) == (("D4", "D5"), "D4:E")
    assert board.adjacent_tiles("A1") == ("A2", "B1", "B2")
    assert board.parcels("park", height=2) == ()
    assert [network.edges for network in board.networks()] == [("A1:E", "A1:SE"), ("A4:E",)]
    assert (board.reaches_highway("B3"), board.reaches_highway("B2")) == (True, False)
    assert "'B2': 'school2'" in repr(board)


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda board: board.tile("Z9"), "no parcel 'Z9'"),
        (lambda board: board.tile("A5"), "row A runs from A1 to A4"),
        (lambda board: board.count("parc"), "did you mean 'park'"),
        (lambda board: board.line("A1", "N"), "not a direction"),
        (lambda board: board.borders("A1"), "no edge"),
        (lambda board: board.with_tile("A1", "park"), "holds civic"),
    ],
)
def test_a_question_with_a_typo(ask, words):
    with pytest.raises(sub.InvalidArgument, match=words):
        ask(board_from_diagram("civ"))
