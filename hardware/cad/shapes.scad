// Shapes that several parts share.
include <dimensions.scad>

module rounded(size, radius) offset(radius) square(size - [2, 2] * radius, center = true);

module corners(spacing) for (x = [-1, 1], y = [-1, 1])
    translate([x * spacing.x, y * spacing.y] / 2) children();

// The outline of its children, from one height to another.
module slab(from, to) translate([0, 0, from]) linear_extrude(to - from) children();

module mast_outline() rounded(mast_size, 2);

module socket_outline() translate([0, mast_y]) offset(fit + wall) mast_outline();

// The hollow of a socket whose mast stands on a ledge at this height, and its two screw holes.
module socket_hollow(ledge) translate([0, mast_y]) {
    slab(ledge, ledge + grip + 1) offset(fit) mast_outline();
    slab(-1, ledge + 1) offset(-wall) mast_outline();
    across(ledge + grip / 2, m3_clear);
}

module across(z, diameter) translate([0, 0, z]) rotate([0, 90, 0])
    cylinder(d = diameter, h = mast_size.x + 20, center = true, $fn = 12);
