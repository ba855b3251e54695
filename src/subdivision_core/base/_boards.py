"""The two sides of the board. Both are our own designs."""

from .._board.layout import BoardLayout

RING_ROAD = BoardLayout(
    id="ring-road",
    diagram="""
                          star-1      diamond-1   square-1    cross-1
                    circle-1    cross-2     triangle-2  circle-2    star-1
              triangle-1  square-2    star-3      cross-3     diamond-2   triangle-1
        diamond-1   star-2      diamond-3   tree+2      circle-3    square-2    circle-1
              cross-1     circle-2    triangle-3  square-3    star-2      cross-1
                    square-1    diamond-2   cross-2     triangle-2  diamond-1
                          triangle-1  star-1      circle-1    square-1

        highway: rim
    """,
)

CROSSTOWN = BoardLayout(
    id="crosstown",
    diagram="""
                          star-3      diamond-3   cross-3     triangle-3
                    cross-2     square-2    circle-2    diamond-2   circle-2
              star-1      circle-1    triangle-1  square-1    cross-1     star-1
        triangle-1  square-1    cross-1     tree+2      star-1      diamond-1   triangle-1
              cross-2     diamond-2   circle-2    diamond-2   square-2    circle-2
                    square-3    triangle-3  cross-3     star-3      diamond-2
                          circle-3    star-3      triangle-3  square-3

        highway: D1:NW C1:SW C1:SE C2:SW C2:SE C3:SW C3:SE
                 C4:SW C4:SE C5:SW C5:SE C6:SW C6:SE D7:NE
    """,
)
