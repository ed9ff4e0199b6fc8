// The GM's puck, with LED and button, and the players' Push puck. Both are printed face down.
include <dimensions.scad>
use <shapes.scad>

top = 2.4;

module at_base_screws() for (x = [-1, 1]) translate([x * (puck_diameter / 2 - 5), 0]) children();

module puck(led) difference() {
    hull() {
        cylinder(d = puck_diameter - 4, h = 1, $fn = 48);
        slab(2, puck_height) circle(d = puck_diameter, $fn = 48);
    }
    slab(top, puck_height + 1) difference() {
        circle(d = puck_diameter - 2 * top, $fn = 48);
        at_base_screws() circle(d = 8, $fn = 16);
    }
    slab(-1, top + 1) {
        translate([0, led ? -9 : 0]) circle(d = button_hole);
        if (led) translate([0, 15]) circle(d = led_hole);
    }
    slab(puck_height - 10, puck_height + 1) at_base_screws() circle(d = m3_pilot, $fn = 12);
    slab(puck_height - 5, puck_height + 1)
        translate([0, puck_diameter / 2]) square([5, 10], center = true);   // the cable's way out
}

module puck_base() slab(0, 2) difference() {
    circle(d = puck_diameter, $fn = 48);
    at_base_screws() circle(d = m3_clear, $fn = 12);
}
