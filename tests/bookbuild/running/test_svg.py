from bookbuild.running.svg import tidy


def test_coordinates_are_shortened_and_scales_are_not():
    svg = (
        "<metadata>\n<dc:date>2000</dc:date></metadata>\n"
        '<path d="M 1.234567 -20.5 \nL 3 4.009" id="p1.23456"/>'
        '<use x="7.891011" y="2.000001" transform="scale(0.015625)"/>'
    )
    assert tidy(svg) == (
        '<path d="M 1.23 -20.5 \nL 3 4.00" id="p1.23456"/>'
        '<use x="7.89" y="2.00" transform="scale(0.015625)"/>'
    )
