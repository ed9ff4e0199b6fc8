// A picture of the no-printer build. Nothing here is printed.
include <dimensions.scad>
use <shapes.scad>

module rod(from, to) color("#444") hull() for (at = [from, to]) translate(at) sphere(d = 12);

module no_printer() {
    height = 300;
    color("#9a6a3c") slab(0, 35) difference() {
        rounded(floor_size + [20, 20], 8);
        square(floor_size, center = true);
    }
    color("#4f8a68") slab(0, floor_z) square(floor_size, center = true);

    color("#444") translate([0, 170]) slab(0, 10) circle(d = 110);
    rod([0, 170, 6], [0, 170, height + 30]);
    rod([0, 170, height + 30], [0, 0, height + 30]);
    color("#222") slab(height, height + 26) rounded([80, 30], 10);
    color("teal") slab(height - 8, height) circle(d = 20);
    color("skyblue") for (x = [-1, 1], y = [-1, 1]) hull()
        for (at = [[0, 0, height - 8], [x * floor_size.x / 2, y * floor_size.y / 2, floor_z]])
            translate(at) sphere(d = 1.5, $fn = 6);

    color("#444") translate([-400, 0]) slab(0, 10) circle(d = 110);
    rod([-400, 0, 6], [-385, 0, 285]);
    translate([-340, 0, 250]) rotate([0, -52, 0]) {
        color("#e0a526") cylinder(d1 = 120, d2 = 45, h = 70);
        color("#fffbe6") slab(-1, 1) circle(d = 112);
    }
}
